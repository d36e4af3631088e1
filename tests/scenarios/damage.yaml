# The hit pipeline, shots and blasts.
include: ../../games/reference/props.yaml

actors:
  subject:
    rig: humanoid
    attributes:
      health: {max: 100}
      shield: {start: 0, max: 50}
      armor: {start: 0, max: 50}
      luck: 0
    zones: {head: lethal, leg: 0.5}
    absorb: [shield, armor]
    resistances: {magic.fire: 50, magic: 20}
    critical: {chance: luck, multiplier: 2}
    fall_damage: max(0, event.amount - 10) * 5
    abilities: [flame_blade, shoot, tranquilize, mercy, fast, lob, ricochet]

effects:
  ward:
    duration: forever
    damage_taken: amount - 5
  exposed:
    duration: forever
    incoming:
      - {stage: filter, outcome: allow}
  brutal:
    duration: forever
    outgoing:
      - {if: target.health < 50, amount: amount * 3}
  shielded: {duration: forever, block: {reduce: 50, arc: 360, pool: armor, cost: 5}}
  untouchable: {duration: forever, invulnerable: true}
  asleep: {duration: 5s, grants: state.asleep}

abilities:
  flame_blade:
    input: flame
    do:
      - hitscan: {damage: {steel: 10, magic.fire: 20, magic.frost: 10}}
  shoot:
    input: shoot
    do:
      - hitscan: {damage: 10, range: 10}
  tranquilize:
    input: dart
    do:
      - hitscan: {damage: 0, on_hit: asleep}
  mercy:
    input: mercy
    do:
      - hitscan: {damage: 10, zones: {head: 3}}
  fast:
    input: fast
    do:
      - projectile: {speed: 5000, damage: 10}
  lob:
    input: lob
    do:
      - projectile: {speed: 10, gravity: 10, lifetime: 0.4s, on_expire: {explode: {damage: 100, radius: 2}}}
  ricochet:
    input: ricochet
    do:
      - hitscan:
          damage: 40
          contact:
            - {if: hit.wall and hit.contacts < 1, outcome: bounce, damage: 0.5}

tests:
  - name: pools absorb in order, and the event counts all that was dealt
    actors: &pair
      a: {type: subject, team: red}
      b: {type: subject, team: blue, at: [0, 0, 5]}
    steps:
      - set: {b.shield: 10, b.armor: 30}
      - damage: {source: a, target: b, amount: 25}
      - expect: {b.shield: 0, b.armor: 15, b.health: 100, events.damage: 1}

  - name: a lethal zone goes past scaling and shields
    actors: *pair
    steps:
      - set: {b.shield: 50}
      - apply: {effect: ward, target: b}
      - damage: {source: a, target: b, amount: 1, zone: head}
      - expect: {b.alive: false, b.shield: 50}

  - name: a hit's own zones come before the target's
    actors: *pair
    steps:
      - aim: {actor: a, at: b.head}
      - press: a.mercy
      - wait: 1t
      - expect: {b.health: 70}
      - damage: {source: a, target: b, amount: 10, zone: arm}
      - expect: {b.health: 60}

  - name: a dart of no damage does not kill by the head, and its on_hit runs
    actors: *pair
    steps:
      - aim: {actor: a, at: b.head}
      - press: a.dart
      - wait: 1t
      - expect: {b.health: 100, b.has.state.asleep: true, events.damage: 0}

  - name: resistances apply by type and parent type, before damage_taken
    actors: *pair
    steps:
      - apply: {effect: ward, target: b}
      - aim: {actor: a, at: b.body}
      - press: a.flame
      - wait: 1t
      - expect: {b.health: 79}

  - name: an older block costs nothing against a hit that a newer defence stops
    actors: *pair
    steps:
      - set: {b.armor: 20}
      - apply: {effect: shielded, target: b}
      - apply: {effect: untouchable, target: b}
      - damage: {source: a, target: b, amount: 10, zone: body}
      - expect: {b.armor: 20, events.immune: 1}

  - name: damage never heals
    actors: *pair
    steps:
      - set: {b.health: 50}
      - apply: {effect: ward, target: b}
      - damage: {source: a, target: b, amount: 2}
      - expect: {b.health: 50, events.damage: 0}

  - name: criticals and outgoing steps are the attacker's
    actors: *pair
    steps:
      - set: {a.luck: 100}
      - apply: {effect: brutal, target: a}
      - damage: {source: a, target: b, amount: 30}
      - expect: {b.health: 40}
      - damage: {source: a, target: b, amount: 5}
      - damage: {source: b, target: a, amount: 5}
      - expect: {b.health: 10, a.health: 95}

  - name: a step can allow a team-mate's hit
    actors: {a: {type: subject, team: red}, b: {type: subject, team: red}}
    steps:
      - apply: {effect: exposed, target: b}
      - damage: {source: a, target: b, amount: 10}
      - expect: {b.health: 90}

  - name: a bullet passes team-mates and the dead, and ends at its range
    actors:
      a: {type: subject, team: red}
      mate: {type: subject, team: red, at: [0, 0, 2]}
      corpse: {type: subject, team: blue, at: [0, 0, 4]}
      b: {type: dummy, at: [0, 0, 9]}
    steps:
      - damage: {target: corpse, amount: 100}
      - aim: {actor: a, at: b.body}
      - press: a.shoot
      - wait: 1t
      - expect: {mate.health: 100, b.health: 990}
      - place: {actor: b, at: [0, 0, 11]}
      - aim: {actor: a, at: b.body}
      - press: a.shoot
      - wait: 1t
      - expect: {b.health: 990}

  - name: a death with no source goes to the last enemy of five seconds, and others assist
    actors: {a: subject, b: subject, c: subject, d: subject}
    steps:
      - damage: {source: d, target: c, amount: 1}
      - wait: 1s
      - damage: {source: d, target: b, amount: 1}
      - damage: {source: a, target: b, amount: 1}
      - wait: 4.5s
      - damage: {target: b, amount: 100}
      - damage: {target: c, amount: 100}
      - expect: {a.kills: 1, d.kills: 0, events.assist: 1, b.attacker: a}

  - name: a fall hurts, and credits who came before it
    actors: *pair
    steps:
      - land: {actor: b, speed: 10}
      - land: {actor: b, speed: 14}
      - expect: {b.health: 80}
      - damage: {source: a, target: b, amount: 1}
      - land: {actor: b, speed: 40}
      - expect: {b.alive: false, a.kills: 1}

  - name: no speed tunnels
    actors: *pair
    steps:
      - aim: {actor: a, at: b.body}
      - press: a.fast
      - wait: 1t
      - expect: {b.health: 90}

  - name: a projectile falls on its parabola at any tick rate
    tick_rate: 8
    actors: &lobbing
      a: subject
      b: {type: dummy, at: [0, -0.12, 5.5]}
    steps: &lob
      - press: a.lob
      - wait: 1s
      - expect: {b.health: [949.99, 950.01]}

  - name: and at a high one
    tick_rate: 240
    actors: *lobbing
    steps: *lob

  - name: a ray bounces, and ignores who fired it
    level:
      boxes:
        - {min: [-5, 0, 2], max: [5, 4, 3]}
    actors:
      a: subject
      b: {type: dummy, at: [0, 0.68, -3]}
    steps:
      - press: a.ricochet
      - wait: 1t
      - expect: {a.health: 100, b.health: 980, events.shot: 2}

  - name: a blast reaches what shows above a low wall
    level:
      boxes:
        - {min: [-5, 0, 1], max: [5, 1.2, 1.1]}
    actors:
      b: {type: subject, at: [0, 0, 1.5]}
    steps:
      - explode: {at: [0, 0.9, 0], damage: 100, radius: 3}
      - expect: {b.health: [45, 60]}
