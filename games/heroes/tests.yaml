include: game.yaml

tests:
  - name: dash charges refill one every three seconds, however they are spent
    actors: {a: hero}
    steps:
      - press: a.dash
      - wait: 2s
      - press: a.dash
      - wait: 0.5s
      - press: a.dash
      - wait: 1t
      - press: a.dash
      - wait: 28t
      - expect: {a.dashes: 0, events.pushed: 3, events.refused: 1}
      - wait: 1t
      - expect: {a.dashes: 1}
      - press: a.dash
      - wait: 3s
      - expect: {a.dashes: 1}
      - wait: 6s
      - expect: {a.dashes: 3}

  - name: 100 haste halves a cooldown
    actors: {a: guardian, b: guardian}
    steps:
      - set: {b.haste: 100}
      - press: a.secondary
      - press: b.secondary
      - wait: 5s
      - press: b.secondary
      - wait: 1t
      - expect: {events.refused: 0}
      - press: a.secondary
      - wait: 299t
      - expect: {events.refused: 1}
      - press: a.secondary
      - wait: 1t
      - expect: {events.refused: 1, events.spawned: 4}

  - name: damage fills the ultimate, which does not feed itself
    actors:
      a: stormcaller
      b: {type: hero, at: [0, 0, 5]}
      c: {type: hero, at: [0, 0, -5]}
    steps:
      - aim: {actor: a, at: b.body}
      - hold: a.primary
      - wait: 1s
      - press: a.ultimate
      - wait: 1t
      - expect: {a.ultimate: 50, events.refused: 1}
      - wait: 2s
      - expect: {a.ultimate: 100, b.alive: false}
      - press: a.ultimate
      - wait: 1t
      - expect: {a.ultimate: 0, c.health: 80, a.health: 200}

  - name: lifesteal counts what a shield took
    actors: {a: hero, b: hero}
    steps:
      - set: {a.health: 100, a.lifesteal: 50, b.shield: 15}
      - damage: {source: a, target: b, amount: 40}
      - expect: {a.health: 120, b.shield: 0, b.health: 175}

  - name: the beam keeps its ally while the button is held
    actors: &ward
      a: {type: medic, team: red}
      foe: {type: hero, team: blue, at: [0, 0, 2]}
      b: {type: hero, team: red, at: [0, 0, 5]}
    steps:
      - set: {a.health: 50, b.health: 50, foe.health: 50}
      - hold: a.secondary
      - wait: 1s
      - expect: {b.health: 100, a.health: 50, foe.health: 50}
      - place: {actor: b, at: [0, 0, -5]}
      - wait: 1s
      - release: a.secondary
      - wait: 1s
      - expect: {b.health: 150, events.cue_started: 1, events.cue_ended: 1}

  - name: the beam breaks with distance
    actors: *ward
    steps:
      - set: {b.health: 50}
      - hold: a.secondary
      - wait: 0.5s
      - place: {actor: b, at: [0, 0, 13]}
      - wait: 1s
      - expect: {b.health: 70, a.running.healing_beam: false}

  - name: a barrier stops only enemy shots, until it breaks
    actors:
      a: {type: guardian, team: red}
      b: {type: hero, team: blue, at: [0, 0, 6], yaw: 180}
    steps:
      - press: a.secondary
      - wait: 1t
      - aim: {actor: a, at: b.body}
      - aim: {actor: b, at: a.body}
      - hold: a.primary
      - hold: b.primary
      - wait: 1.25s
      - expect: {a.health: 200, b.health: 100, events.removed: 1, b.kills: 0}
      - wait: 1t
      - expect: {a.health: 180}

  - name: an aura reaches allies who are near, and does not stack
    actors:
      a: {type: medic, team: red}
      twin: {type: medic, team: red, at: [1, 0, 0]}
      b: {type: hero, team: red, at: [0, 0, 5]}
      foe: {type: hero, team: blue, at: [0, 0, 2]}
    steps:
      - wait: 1s
      - expect: {a.speed: 7.5, b.speed: 7.5, foe.speed: 6}
      - place: {actor: b, at: [0, 0, 7]}
      - wait: 0.3s
      - expect: {b.speed: 6}
      - damage: {target: a, amount: 200}
      - damage: {target: twin, amount: 200}
      - place: {actor: b, at: [0, 0, 1]}
      - wait: 1s
      - expect: {b.speed: 6}

  - name: burning ground hurts enemies for three seconds, to its thrower's credit
    level:
      boxes:
        - {min: [-50, -1, -50], max: [50, 0, 50]}
    actors:
      a: {type: stormcaller, team: red}
      friend: {type: hero, team: red, at: [1, 0, 8.5]}
      b: {type: hero, team: blue, at: [-1, 0, 8.5]}
      tough: {type: guardian, team: blue, at: [-1, 0, 9.5]}
      weak: {type: hero, team: blue, at: [1, 0, 9.5]}
    steps:
      - set: {weak.health: 20}
      - press: a.grenade
      - wait: 10s
      - expect: {b.health: 140, tough.health: 170, friend.health: 200, a.kills: 1, b.attacker: a, events.removed: 1}

  - name: lightning jumps every quarter second and never comes back
    actors:
      a: {type: stormcaller, team: red}
      b: {type: hero, team: blue, at: [0, 0, 5]}
      c: {type: hero, team: blue, at: [0, 0, 11]}
      d: {type: hero, team: blue, at: [0, 0, 18]}
      far: {type: hero, team: blue, at: [0, 0, 27]}
    steps:
      - press: a.secondary
      - wait: 14t
      - expect: {b.health: 170, c.health: 200}
      - wait: 1t
      - expect: {c.health: 170, d.health: 200}
      - wait: 0.25s
      - expect: {d.health: 170}
      - wait: 2s
      - expect: {b.health: 170, c.health: 170, d.health: 170, far.health: 200}

  - name: a rocket curves to its target and knocks it back
    actors:
      a: {type: rocketeer, team: red}
      b: {type: hero, team: blue, at: [10, 0, 12], drive: all}
    steps:
      - press: a.secondary
      - wait: 3s
      - expect: {b.health: 140, events.pushed: 1, b.position.x: [10.5, 20]}

  - name: the railgun's damage follows its charge, and halves through each body
    actors:
      a: rocketeer
      b: {type: hero, at: [0, 0, 5]}
      c: {type: hero, at: [0, 0, 10]}
    steps:
      - hold: a.grenade
      - wait: 0.5s
      - expect: {a.speed: 3, b.health: 200}
      - release: a.grenade
      - wait: 1t
      - expect: {a.speed: 6, b.health: 140, c.health: 170}
      - hold: a.grenade
      - wait: 2s
      - expect: {b.health: 40}
