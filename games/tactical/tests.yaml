include: game.yaml

tests:
  - name: a bare head takes 143
    actors: &bare
      a: operator
      b: {type: operator, at: [0, 0, 1], yaw: 180}
    steps:
      - set: &sturdy {b.max_health: 1000, b.health: 1000}
      - aim: {actor: a, at: b.head}
      - press: a.primary
      - wait: 1t
      - expect: {b.health: 857}

  - name: a helmet makes that 111
    actors: &armored
      a: operator
      b: {type: armored, at: [0, 0, 1], yaw: 180}
    steps:
      - set: *sturdy
      - aim: {actor: a, at: b.head}
      - press: a.primary
      - wait: 1t
      - expect: {b.health: 889}

  - name: a bare chest takes 35, a stomach 44 and a leg 26
    actors: *bare
    steps:
      - set: *sturdy
      - aim: {actor: a, at: b.chest}
      - press: a.primary
      - wait: 1s
      - expect: {b.health: 965}
      - aim: {actor: a, at: b.stomach}
      - press: a.primary
      - wait: 1s
      - expect: {b.health: 921}
      - aim: {actor: a, at: b.leg}
      - press: a.primary
      - wait: 1s
      - expect: {b.health: 895}

  - name: a vest makes the chest 27, and does not cover the legs
    actors: *armored
    steps:
      - aim: {actor: a, at: b.chest}
      - press: a.primary
      - wait: 1s
      - expect: {b.health: 73}
      - aim: {actor: a, at: b.leg}
      - press: a.primary
      - wait: 1s
      - expect: {b.health: 47}

  - name: damage falls by two percent for each 12.7 m
    actors:
      a: operator
      b: {type: operator, at: [0, 0, 127]}
    steps:
      - aim: {actor: a, at: b.chest}
      - press: a.primary
      - wait: 1t
      - expect: {b.health: 71}

  - name: a bullet goes through wood, and loses by its thickness
    level:
      boxes:
        - {min: [-5, 0, 1], max: [5, 4, 1.25], surface: wood}
    actors: &apart
      a: operator
      b: {type: operator, at: [0, 0, 5], yaw: 180}
    steps:
      - aim: {actor: a, at: b.chest}
      - press: a.primary
      - wait: 1t
      - expect: {b.health: 74, events.impact: 2}

  - name: thick wood stops it
    level:
      boxes:
        - {min: [-5, 0, 1], max: [5, 4, 1.5], surface: wood}
    actors: *apart
    steps: &stopped
      - aim: {actor: a, at: b.chest}
      - press: a.primary
      - wait: 1t
      - expect: {b.health: 100, events.impact: 1}

  - name: so does thin stone
    level:
      boxes:
        - {min: [-5, 0, 1], max: [5, 4, 1.01], surface: stone}
    actors: *apart
    steps: *stopped

  - name: a burst climbs from the chest to the head, and the pattern starts over after a pause
    actors:
      a: operator
      b: {type: operator, at: [0, 0, 10]}
    steps:
      - set: *sturdy
      - aim: {actor: a, at: b.chest}
      - hold: a.primary
      - wait: 0.3s
      - expect: {b.health: 895, a.burst: 3}
      - wait: 0.1s
      - expect: {b.health: 754}
      - wait: 0.5s
      - expect: {b.health: 754, a.ammo: 21}
      - release: a.primary
      - wait: 1s
      - press: a.primary
      - wait: 1t
      - expect: {b.health: 719}

  - name: a shot on the run goes wide, and one at rest does not
    actors:
      a: {type: operator, drive: all}
      b: {type: operator, at: [0, 0, 100]}
    steps:
      - walk: {actor: a, forward: 1}
      - wait: 1s
      - aim: {actor: a, at: b.chest}
      - wait: 0.5s
      - press: a.primary
      - wait: 1t
      - expect: {b.health: 100, a.ammo: 29}
      - walk: {actor: a, forward: 0}
      - wait: 1s
      - aim: {actor: a, at: b.chest}
      - press: a.primary
      - wait: 1t
      - expect: {b.health: 69}

  - name: a flashbang blinds whoever sees it, longest those who face it
    level:
      boxes:
        - {min: [-50, -1, -50], max: [50, 0, 50]}
        - {min: [3, 0, -50], max: [3.2, 5, 50]}
    actors:
      a: {type: operator, team: red}
      facing: {type: operator, team: blue, at: [-1, 0, 16], yaw: 180}
      turned: {type: operator, team: blue, at: [1, 0, 16]}
      sheltered: {type: operator, team: blue, at: [4, 0, 11], yaw: -90}
    steps:
      - select: a.hands.2
      - press: a.primary
      - wait: 1.4s
      - expect: {facing.has.state.blinded: false, a.count.flashbang: 0}
      - wait: 0.2s
      - expect: {facing.has.state.blinded: true, turned.has.state.blinded: true, a.has.state.blinded: true}
      - expect: {sheltered.has.state.blinded: false, events.damage: 0}
      - wait: 1s
      - expect: {facing.has.state.blinded: true, turned.has.state.blinded: false}
      - wait: 3s
      - expect: {facing.has.state.blinded: false, events.cue_started: 3, events.cue_ended: 3}

  - name: the shotgun loads shell by shell until it is full
    actors: *apart
    steps:
      - select: a.hands.1
      - set: {a.shells: 5}
      - press: a.reload
      - wait: 1s
      - expect: {a.shells: 7, a.running.load_shells: true}
      - wait: 0.5s
      - expect: {a.shells: 8, a.running.load_shells: false}

  - name: a shot interrupts the reload, and keeps the shells loaded so far
    actors: *apart
    steps:
      - select: a.hands.1
      - set: {a.shells: 0}
      - wait: 1.2s
      - expect: {a.shells: 2}
      - press: a.primary
      - wait: 2s
      - expect: {a.shells: 1, a.running.load_shells: false, events.shot: 9}
