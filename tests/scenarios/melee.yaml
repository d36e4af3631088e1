# Lock-on, strikes, blades, parries and combos.
include: [../../games/reference/game.yaml, ../../games/reference/props.yaml]

rigs:
  # A 2 m bar that turns a quarter of the way round in a twentieth of a second: its tip does 63 m/s.
  rotor:
    animations: rotor
    hitboxes:
      - {name: hub, sphere: {center: [0, 1, 0], radius: 0.1}}
    sockets:
      - {name: edge, from: [0, 1, 0], to: [0, 1, 2]}
  wrist:
    hitboxes:
      - {name: wrist, zone: hand, capsule: {from: [0, 0.95, 0], to: [0, 1.05, 0], radius: 0.025}}

animations:
  rotor:
    spin:
      rate: 20
      tracks:
        edge: [{rotation: [0, -90, 0]}, {}, {rotation: [0, 90, 0]}]

actors:
  brute:
    extends: fighter
    abilities: [sweep, flurry, cleave]
  fencer:
    extends: fighter
    attributes: {stamina: {max: 50}}
    parry: {pool: stamina, needs: 10}
    abilities: [deflect, cover]
  seeker:
    extends: fighter
    lock_on: {radius: 0.5, distance: 4, height: 1}
  rotor: {rig: rotor, abilities: [spin]}
  wrist: {extends: dummy, rig: wrist, zones: {hand: 0.5}}

abilities:
  sweep:
    input: primary
    do:
      - {at: 0.1s, until: 0.3s, strike: {damage: 10, reach: 1, arc: 180, parry_cost: 15}}
  flurry:
    input: secondary
    do:
      - {at: 0.1s, until: 0.2s, strike: {damage: 1, reach: 1, on_hit: sprint}}
      - {at: 0.3s, until: 0.4s, strike: {damage: 2, reach: 1, on_hit: flinch}}
  cleave:
    input: dash
    duration: 0.5s
    clip: swing_left
    do:
      - {at: 0.1s, until: 0.25s, strike: {damage: 10, blade: blade}}
  deflect:
    input: primary
    do:
      - {at: 0s, until: 0.15s, grants: state.parrying}
  cover:
    input: secondary
    while: held
    block: {reduce: 70, pool: stamina, cost: 30}
  spin:
    input: primary
    clip: spin
    do:
      - {at: 0s, until: 0.1s, strike: {damage: 10, blade: edge}}

tests:
  - name: the lock takes the first enemy along the cast, and passes over allies and the dead
    actors:
      a: {type: seeker, team: red}
      ally: {type: dummy, at: [0, 0, 1], team: red}
      far: {type: dummy, at: [0, 0, 4]}
      near: {type: dummy, at: [0, 0, 3]}
      dead: {type: dummy, at: [0, 0, 2]}
    steps:
      - damage: {target: dead, amount: 1000}
      - wait: 1s
      - expect: {a.lock: near, events.lock: 1}

  - name: the cast reaches its distance and radius, and no further
    actors:
      a: seeker
      b: {type: dummy, at: [0, 0, 5.05]}
    steps:
      - wait: 1t
      - expect: {a.lock: none}
      - place: {actor: b, at: [1.05, 0, 2]}
      - wait: 1t
      - expect: {a.lock: none}
      - place: {actor: b, at: [0, 0, 4.95]}
      - wait: 1t
      - expect: {a.lock: b}

  - name: the cast locks an enemy that it starts inside
    actors:
      a: seeker
      b: {type: dummy, at: [0, 0, -0.9]}
    steps:
      - wait: 1t
      - expect: {a.lock: b}

  - name: the cast follows movement
    actors:
      a: seeker
      ahead: {type: dummy, at: [0, 0, 3]}
      right: {type: dummy, at: [-3, 0, 0]}
    steps:
      - wait: 1t
      - expect: {a.lock: ahead}
      - walk: {actor: a, right: 1}
      - wait: 1t
      - expect: {a.lock: right}

  - name: a lock outlasts the cast, up to twice its distance
    actors:
      a: seeker
      b: {type: dummy, at: [0, 0, 3]}
    steps:
      - wait: 1t
      - place: {actor: b, at: [0, 0, -8]}
      - wait: 1t
      - expect: {a.lock: b}
      - place: {actor: b, at: [0, 0, -8.01]}
      - wait: 1t
      - expect: {a.lock: none, events.lock: 2}

  - name: a lock ends out of sight, and the cast passes on to the next in sight
    level: {boxes: [{min: [0.2, 0, 0.9], max: [5, 3, 1]}]}
    actors:
      a: seeker
      b: {type: dummy, at: [0, 0, 2]}
      c: {type: dummy, at: [-0.9, 0, 4]}
    steps:
      - wait: 1t
      - expect: {a.lock: b}
      - place: {actor: b, at: [0.8, 0, 2]}
      - wait: 1t
      - expect: {a.lock: c}

  - name: sight is from eye to eye, so a low wall does not hide
    level: {boxes: [{min: [-5, 0, 0.9], max: [5, 1.5, 1]}]}
    actors:
      a: seeker
      b: {type: fighter, at: [0, 0, 2]}
    steps:
      - wait: 1t
      - expect: {a.lock: b}

  - name: a lock ends when its holder dies or its target is removed
    actors:
      a: seeker
      b: {type: seeker, at: [0, 0, 2], yaw: 180}
    steps:
      - wait: 1t
      - damage: {target: a, amount: 100}
      - wait: 1t
      - expect: {a.lock: none, b.lock: none}
      - respawn: {actor: a, at: [0, 0, 0]}
      - wait: 1t
      - expect: {b.lock: a}
      - remove: a
      - wait: 1t
      - expect: {b.lock: none}

  - name: switching goes to the next enemy on that side, and stays there
    actors:
      a: seeker
      middle: {type: dummy, at: [0, 0, 3]}
      far_right: {type: dummy, at: [-4, 0, 0]}
      right: {type: dummy, at: [-2, 0, 3]}
      left: {type: dummy, at: [2, 0, 3]}
    steps:
      - wait: 1t
      - switch_lock: a.right
      - wait: 1s
      - expect: {a.lock: right}
      - switch_lock: a.right
      - wait: 1t
      - expect: {a.lock: far_right}
      - switch_lock: a.right
      - wait: 1t
      - expect: {a.lock: far_right}
      - damage: {target: far_right, amount: 1000}
      - wait: 1t
      - expect: {a.lock: middle}
      - switch_lock: a.left
      - wait: 1t
      - expect: {a.lock: left}

  - name: a strike hits every enemy in its arc once
    actors:
      a: {type: brute, team: red}
      ahead: {type: dummy, at: [0, 0, 1]}
      beside: {type: dummy, at: [1, 0, 0]}
      behind: {type: dummy, at: [1, 0, -0.05]}
      ally: {type: dummy, at: [-1, 0, 0.5], team: red}
    steps:
      - press: a.primary
      - wait: 1s
      - expect: {ahead.health: 990, beside.health: 990, behind.health: 1000, ally.health: 1000, a.yaw: 0}

  - name: reach is to the nearest hitbox, horizontally
    actors:
      a: brute
      near: {type: dummy, at: [0, 0, 1.5]}
      far: {type: dummy, at: [1.51, 0, 0]}
      high: {type: dummy, at: [-1.5, 1.5, 0]}
    steps:
      - press: a.primary
      - wait: 1s
      - expect: {near.health: 990, far.health: 1000, high.health: 990}

  - name: heights must overlap
    actors:
      a: brute
      above: {type: dummy, at: [0, 1.9, 1]}
      below: {type: dummy, at: [0, -1.6, 1]}
      low: {type: dummy, at: [0, -1.4, 1]}
    steps:
      - press: a.primary
      - wait: 1s
      - expect: {above.health: 1000, below.health: 1000, low.health: 990}

  - name: a strike does not go through a wall
    level: {boxes: [{min: [-5, 0, 0.5], max: [5, 3, 0.6]}]}
    actors:
      a: brute
      b: {type: dummy, at: [0, 0, 1.2]}
    steps:
      - press: a.primary
      - wait: 1s
      - expect: {b.health: 1000}

  - name: a strike with no blade has no zone
    actors:
      a: brute
      b: {type: fighter, at: [0, 0, 1]}
    steps:
      - press: a.primary
      - wait: 1s
      - expect: {b.health: 90, events.damage.body: 0}

  - name: a window hits whoever enters it, up to its last tick
    actors:
      a: brute
      b: {type: dummy, at: [0, 0, 9]}
      c: {type: dummy, at: [0, 0, 9]}
    steps:
      - press: a.primary
      - wait: 17t
      - place: {actor: b, at: [0, 0, 1]}
      - wait: 1t
      - place: {actor: c, at: [0, 0, 1]}
      - wait: 1s
      - expect: {b.health: 990, c.health: 1000}

  - name: each strike of a move hits once, with its own reaction
    actors:
      a: brute
      b: {type: dummy, at: [0, 0, -1]}
    steps:
      - press: a.secondary
      - wait: 0.25s
      - expect: {b.health: 999, b.stacks.sprint: 1, b.stacks.flinch: 0}
      - save_and_load
      - wait: 0.2s
      - expect: {b.health: 997, b.stacks.flinch: 1}

  - name: a save in mid-window does not hit again
    actors:
      a: brute
      b: {type: dummy, at: [0, 0, 1]}
    steps:
      - press: a.primary
      - wait: 0.15s
      - save_and_load
      - wait: 1s
      - expect: {b.health: 990}

  - name: a locked strike spares the others
    actors:
      a: duelist
      b: {type: dummy, at: [0, 0, 1]}
      c: {type: dummy, at: [0.3, 0, 1.2]}
    steps:
      - press: a.primary
      - wait: 1s
      - expect: {b.health: 990, c.health: 1000}

  - name: a locked strike that misses does not turn
    actors:
      a: duelist
      b: {type: dummy, at: [0.5, 0, 1.5]}
    steps:
      - press: a.primary
      - wait: 1s
      - expect: {a.lock: b, b.health: 1000, a.yaw: 0}

  - name: a host-driven attacker is told to turn
    actors:
      a: {type: duelist, drive: none}
      b: {type: dummy, at: [0.5, 0, 1]}
    steps:
      - press: a.primary
      - wait: 1s
      - expect: {b.health: 990, a.yaw: 0, a.events.turned: 1}

  - name: strikes that are due together both land
    actors:
      a: duelist
      b: {type: duelist, at: [0, 0, 1.2], yaw: 180}
    steps:
      - set: {a.health: 30, b.health: 30}
      - press: [a.secondary, b.secondary]
      - wait: 1s
      - expect: {a.alive: false, b.alive: false}

  - name: a blade at 60 m/s hits a wrist at 30 ticks a second, once
    tick_rate: 30
    actors:
      a: rotor
      b: {type: wrist, at: [1.5, 0, 1.25]}
      c: {type: wrist, at: [0, 0, 1.98]}
      far: {type: wrist, at: [0, 0, 2.04]}
      behind: {type: wrist, at: [1, 0, -0.1]}
    steps:
      - press: a.primary
      - wait: 1s
      - expect: {b.health: 995, c.health: 995, far.health: 1000, behind.health: 1000, events.damage.hand: 2}

  - name: a blade hits the zone that it meets first
    actors:
      a: brute
      b: {type: fighter, at: [0, 0, 1.2], yaw: 180}
      c: {type: fighter, at: [0, 0, -1]}
    steps:
      - press: a.dash
      - wait: 1s
      - expect: {b.health: 92, events.damage.arm: 1, c.health: 100}

  - name: an automatic parry works from behind
    actors:
      a: duelist
      b: {type: duelist, at: [0, 0, 1.2]}
    steps:
      - press: a.primary
      - wait: 0.2s
      - expect: {b.health: 100, events.parry: 1}

  - name: an automatic parry does not stop a shot
    actors:
      a: soldier
      b: {type: duelist, at: [0, 0, 2], yaw: 180}
    steps:
      - aim: {actor: a, at: b.body}
      - press: a.primary
      - wait: 1t
      - expect: {b.health: 90, b.stamina: 50}

  - name: a timed parry pays, inside its window
    actors: &fencing
      a: brute
      b: {type: fencer, at: [0, 0, 1], yaw: 180}
    steps:
      - press: [a.primary, b.primary]
      - wait: 1s
      - expect: {b.health: 100, b.stamina: 35, events.parry: 1}

  - name: a timed parry fails outside its window
    actors: *fencing
    steps:
      - press: b.primary
      - wait: 0.1s
      - press: a.primary
      - wait: 1s
      - expect: {b.health: 90, b.stamina: 50}

  - name: a timed parry fails from behind
    actors: *fencing
    steps:
      - place: {actor: b, at: [0, 0, 1], yaw: 0}
      - press: [a.primary, b.primary]
      - wait: 1s
      - expect: {b.health: 90}

  - name: a block reduces damage for as long as it can be paid for
    actors: *fencing
    steps:
      - hold: b.secondary
      - press: a.primary
      - wait: 0.5s
      - expect: {b.health: 97, b.stamina: 20, events.block: 1}
      - press: a.primary
      - wait: 0.5s
      - expect: {b.health: 87, b.stamina: 20}

  - name: a press before the combo's buffer is lost
    actors: &practice
      a: duelist
      b: {type: dummy, at: [0, 0, 1.2]}
    steps:
      - press: a.primary
      - wait: 17t
      - press: a.primary
      - wait: 1s
      - expect: {b.health: 990}

  - name: the first press in the buffer wins
    actors: *practice
    steps:
      - press: a.primary
      - wait: 18t
      - press: a.secondary
      - wait: 1t
      - press: a.primary
      - wait: 1s
      - expect: {b.health: 955}

  - name: the combo's window includes its end
    actors: *practice
    steps:
      - press: a.primary
      - wait: 0.9s
      - press: a.primary
      - wait: 1t
      - expect: {a.running.slash_2: true}

  - name: a tick later, the combo is at its start
    actors: *practice
    steps:
      - press: a.primary
      - wait: 55t
      - press: a.primary
      - wait: 1t
      - expect: {a.running.slash_1: true}

  - name: a cancelled move resets the combo, and its buffered press
    actors: *practice
    steps:
      - press: a.primary
      - wait: 0.35s
      - press: a.primary
      - wait: 1t
      - apply: {effect: flinch, target: a}
      - wait: 0.35s
      - expect: {b.health: 990}
      - press: a.primary
      - wait: 1t
      - expect: {a.running.slash_1: true}
