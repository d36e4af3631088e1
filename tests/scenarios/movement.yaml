# The mover, and the choice of clips.
actors:
  walker:
    rig: humanoid
    attributes: {health: {max: 100}, speed: 6, time_scale: 1}
    abilities: [jump, shove, swing]
  astronaut:
    extends: walker
    mover: {gravity: 2, step: 0.6, acceleration: 1000}
    clips: {idle: block, swing_left: thrust}

effects:
  flinch: {duration: 0.3s, clip: flinch}
  frozen: {duration: 1s, modifiers: {time_scale: {multiply: 0}}}

abilities:
  jump: {input: jump, when: grounded, do: [{push: {up: 5}}]}
  shove: {input: shove, values: {force: 6}, do: [{push: {forward: force}}]}
  swing: {input: swing, duration: 0.5s, clip: swing_left}

tests:
  - name: an actor walks at its speed, and stops
    actors: &alone
      a: {type: walker, drive: all}
    steps:
      - walk: {actor: a, forward: 1}
      - wait: 1s
      - expect: {a.velocity.z: 6, a.position.z: [5.6, 5.8], a.position.y: 0, a.clip: run}
      - walk: {actor: a}
      - wait: 0.2s
      - expect: {a.velocity.z: 0, a.clip: idle, events.landed: 0}

  - name: a diagonal is no faster
    actors: *alone
    steps:
      - walk: {actor: a, forward: 1, right: 1}
      - wait: 1s
      - expect: {a.velocity.z: 4.243, a.velocity.x: -4.243}

  - name: a host-driven actor is only told of a push
    actors:
      a: walker
    steps:
      - walk: {actor: a, forward: 1}
      - press: a.shove
      - wait: 1s
      - expect: {a.position.z: 0, events.pushed: 1, a.clip: none}

  - name: a jump rises and lands as fast as it left
    actors: *alone
    steps:
      - press: a.jump
      - wait: 0.52s
      - expect: {a.position.y: 1.274, a.grounded: false, a.clip: fall}
      - wait: 0.6s
      - expect: {a.position.y: 0, a.grounded: true, events.landed: 1}

  - name: knockback decays
    actors: *alone
    steps:
      - press: a.shove
      - wait: 1s
      - expect: {a.position.z: 1.45, a.velocity.z: 0}

  - name: an actor slides along a wall
    level:
      boxes:
        - &floor {min: [-50, -1, -50], max: [50, 0, 50]}
        - {min: [-50, 0, 1], max: [50, 3, 1.01]}
    actors: *alone
    steps:
      - walk: {actor: a, forward: 1, right: 1}
      - wait: 1s
      - expect: {a.position.z: [0.59, 0.6], a.position.x: [-4.2, -3.8], a.velocity.x: [-4.25, -4.2]}

  - name: no push goes through a thin wall
    level:
      boxes:
        - *floor
        - {min: [-50, 0, 3], max: [50, 3, 3.001]}
    actors: *alone
    steps:
      - start: {ability: a.shove, values: {force: 900}}
      - wait: 1s
      - expect: {a.position.z: [2.58, 2.6]}

  - name: an actor climbs stairs without leaving the ground
    level:
      boxes:
        - *floor
        - {min: [-2, 0, 1], max: [2, 0.2, 9]}
        - {min: [-2, 0, 1.25], max: [2, 0.4, 9]}
        - {min: [-2, 0, 1.5], max: [2, 0.6, 9]}
        - {min: [-2, 0, 1.75], max: [2, 0.8, 9]}
    actors: *alone
    steps:
      - walk: {actor: a, forward: 1}
      - wait: 1s
      - expect: {a.position.y: 0.8, a.position.z: [5.6, 5.8]}
      - walk: {actor: a, forward: -1}
      - wait: 2s
      - expect: {a.position.y: 0, events.landed: 0}

  - name: a ledge above `step` is a wall
    level:
      boxes:
        - *floor
        - {min: [-2, 0, 1], max: [2, 0.4, 9]}
    actors:
      a: {type: walker, drive: all}
      b: {type: astronaut, drive: all}
    steps:
      - walk: {actor: a, forward: 1}
      - walk: {actor: b, forward: 1}
      - wait: 1s
      - expect: {a.position.y: 0, a.position.z: [0.6, 1], b.position.y: 0.4, b.position.z: [5.9, 6]}

  - name: a beam at head height is a wall
    level:
      boxes:
        - *floor
        - {min: [-2, 1.6, 1], max: [2, 1.7, 2]}
    actors: *alone
    steps:
      - walk: {actor: a, forward: 1}
      - wait: 1s
      - expect: {a.position.z: [0.5, 1]}

  - name: a ceiling ends a jump
    level:
      boxes:
        - *floor
        - {min: [-2, 2, -2], max: [2, 2.1, 2]}
    actors: *alone
    steps:
      - press: a.jump
      - wait: 4t
      - expect: {a.position.y: [0.15, 0.2]}
      - wait: 0.3s
      - expect: {a.grounded: true}

  - name: an actor walks up a slope of 45 degrees
    level:
      boxes: [*floor]
      triangles: [{a: [-20, 0, 1], b: [0, 10, 11], c: [20, 0, 1]}]
    actors: *alone
    steps:
      - walk: {actor: a, forward: 1}
      - wait: 1s
      - expect: {a.position.y: [4.6, 4.8], a.grounded: true}

  - name: but not one of 55
    level:
      boxes: [*floor]
      triangles: [{a: [-20, 0, 1], b: [0, 14.3, 11], c: [20, 0, 1]}]
    actors: *alone
    steps:
      - walk: {actor: a, forward: 1}
      - wait: 2s
      - expect: {a.position.y: 0, a.grounded: true}

  - name: an actor slides off a slope that is too steep
    level:
      boxes: [*floor]
      triangles: [{a: [-20, 0, 1], b: [0, 20, 11], c: [20, 0, 1]}]
    actors:
      a: {type: walker, drive: all, at: [0, 8, 4]}
    steps:
      - wait: 3s
      - expect: {a.position.y: 0, a.grounded: true}

  - name: an actor walks off a ledge and lands
    level:
      boxes:
        - *floor
        - {min: [-2, 0, -2], max: [2, 3, 1]}
    actors:
      a: {type: walker, drive: all, at: [0, 3, 0]}
    steps:
      - walk: {actor: a, forward: 1}
      - wait: 2s
      - expect: {a.position.y: 0, events.landed: 1}

  - name: an actor can jump out of a crack
    level:
      boxes:
        - *floor
        - {min: [-2, 0, -2], max: [2, 3, -0.2]}
        - {min: [-2, 0, 0.2], max: [2, 3, 2]}
    actors:
      a: {type: walker, drive: all, at: [0, 3, 0]}
    steps:
      - wait: 1s
      - expect: {a.grounded: true}
      - press: a.jump
      - walk: {actor: a, forward: 1}
      - wait: 0.3s
      - walk: {actor: a}
      - wait: 1s
      - expect: {a.position.y: 3}

  - name: the dead fall, and do not walk
    actors:
      a: {type: walker, drive: all, at: [0, 2, 0]}
    steps:
      - damage: {target: a, amount: 100}
      - walk: {actor: a, forward: 1}
      - wait: 2s
      - expect: {a.position.y: 0, a.position.z: 0, a.clip: death}
      - respawn: {actor: a}
      - walk: {actor: a}
      - wait: 1t
      - expect: {a.clip: idle}

  - name: the latest ability or effect chooses the clip
    actors: *alone
    steps:
      - press: a.swing
      - wait: 2t
      - expect: {a.clip: swing_left}
      - apply: {effect: flinch, target: a}
      - wait: 1t
      - expect: {a.clip: flinch}
      - wait: 0.3s
      - expect: {a.clip: swing_left}
      - wait: 0.3s
      - expect: {a.clip: idle}

  - name: a sleeping actor plays the clip of a new effect
    actors: *alone
    steps:
      - wait: 1s
      - apply: {effect: flinch, target: a}
      - wait: 1t
      - expect: {a.clip: flinch}
      - wait: 1s
      - expect: {a.clip: idle}

  - name: hit-stop holds a clip
    actors: *alone
    steps:
      - press: a.swing
      - wait: 0.2s
      - apply: {effect: frozen, target: a}
      - wait: 1.2s
      - expect: {a.clip: swing_left}

  - name: an actor's `clips` rename roles and the clips of abilities
    actors:
      a: {type: astronaut, drive: all}
    steps:
      - wait: 1t
      - expect: {a.clip: block}
      - press: a.swing
      - wait: 2t
      - expect: {a.clip: thrust}
