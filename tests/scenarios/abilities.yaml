# Abilities: what starts them, their timelines, and the order of an instant.
actors:
  subject:
    rig: humanoid
    attributes:
      health: {max: 100}
      mana: {max: 100}
      rage: {start: 0, max: 100}
      power: 10
      speed: 5
      count: 0
      pace: 1
    abilities: [spam, slow_spam, rapid, potion_a, potion_b, reset, buffered, roll, swing, counter, second_wind, pricey,
                channel, bolt, execute, loop]

effects:
  tick:
    do:
      - change: {count: 1}
  stun: {duration: 0.5s, grants: state.stunned}
  hit_stop: {duration: 0.5s, modifiers: {time_scale: {multiply: 0}}}
  burn:
    duration: 1s
    every: 1s
    do:
      - damage: source.power
  lend: {duration: 1s, abilities: borrowed}

abilities:
  spam: {input: spam, repeat: true, do: tick}
  slow_spam: {input: slow, repeat: true, duration: 0.25s, do: tick}
  rapid: {input: rapid, repeat: true, cooldown: 5ms, do: tick}
  potion_a: {input: a, cooldown: {name: potions, time: 2s}, do: tick}
  potion_b: {input: b, cooldown: {name: potions, time: 1s}, do: tick}
  reset:
    input: reset
    when: cooldown.potions > 0s
    do:
      - change: {cooldown.potions: -1.5s}
  buffered: {input: buffered, buffer: 0.2s, cooldown: 1s, do: tick}
  roll:
    input: roll
    duration: 1s
    cancelled_by: state.stunned
    do:
      - {at: 0.2s, until: 0.5s, invulnerable: true, grants: state.rolling}
    on_end:
      - set: {count: "if(cancelled, -1, 1)"}
  swing:
    tags: ability.swing
    input: swing
    duration: 1s
    rate: pace
    grants: state.busy
    do:
      - {at: 0.5s, change: {count: 1}}
      - {at: 0.6s, grants: state.open}
  counter:
    input: counter
    requires: state.open
    cancels: ability.swing
    do:
      - change: {count: 10}
  second_wind:
    auto: health < 30
    cooldown: 2s
    do:
      - heal: 5
  pricey: {input: pricey, cost: {mana: 60, rage: 10}, do: tick}
  channel:
    input: channel
    while: held and mana > 0
    do:
      - {every: 0.5s, change: {mana: -25}}
  bolt:
    input: bolt
    do:
      - projectile: {speed: 10, damage: power, on_hit: burn}
  execute:
    input: execute
    do:
      - {at: 0.5s, hitscan: {damage: 100}}
  loop:
    input: loop
    do: tick
    on_end:
      - start: loop
  borrowed: {input: borrowed, duration: 5s}

tests:
  - name: with no cooldown or duration, a held ability starts once a tick
    actors: &one {a: subject}
    steps:
      - hold: a.spam
      - wait: 1s
      - expect: {a.count: 60, events.refused: 0}

  - name: a duration paces repeats, and one due at the tick's end needs the button still held
    actors: *one
    steps:
      - hold: a.slow
      - wait: 1s
      - release: a.slow
      - wait: 1s
      - expect: {a.count: 4}

  - name: repeats come several in a tick if need be
    actors: *one
    steps:
      - hold: a.rapid
      - wait: 1s
      - expect: {a.count: 200}

  - name: a named cooldown is shared, read and changed
    actors: *one
    steps:
      - press: a.reset
      - wait: 1t
      - press: a.a
      - wait: 0.25s
      - press: a.b
      - wait: 1t
      - expect: {a.count: 1, events.refused: 2}
      - press: a.reset
      - wait: 14t
      - press: a.b
      - wait: 1t
      - expect: {a.count: 2, events.refused: 2}

  - name: a press inside the buffer waits, and one before it is refused once
    actors: *one
    steps:
      - press: a.buffered
      - wait: 0.5s
      - press: a.buffered
      - wait: 0.3s
      - expect: {a.count: 1, events.refused: 1}
      - press: a.buffered
      - wait: 0.2s
      - expect: {a.count: 2, events.refused: 1}

  - name: a window opens and closes on time
    actors: *one
    steps:
      - press: a.roll
      - wait: 11t
      - damage: {target: a, amount: 1}
      - wait: 1t
      - damage: {target: a, amount: 10}
      - wait: 17t
      - expect: {a.health: 99, a.has.state.rolling: true, events.immune: 1}
      - wait: 1t
      - expect: {a.has.state.rolling: false}
      - wait: 0.5s
      - expect: {a.count: 1}

  - name: a window includes its end
    actors: &facing
      a: subject
      b: {type: subject, at: [0, 0, 5], yaw: 180}
    steps:
      - press: a.roll
      - press: b.execute
      - wait: 1s
      - expect: {a.alive: true, events.immune: 1}

  - name: a window ends with its ability
    actors: *one
    steps:
      - press: a.roll
      - wait: 0.3s
      - apply: {effect: stun, target: a}
      - expect: {a.has.state.rolling: false, a.running.roll: false, a.count: -1}

  - name: a tag that was there at the start does not cancel, and a second does
    actors: *one
    steps:
      - apply: {effect: stun, target: a}
      - press: a.roll
      - wait: 0.1s
      - expect: {a.running.roll: true}
      - apply: {effect: stun, target: a}
      - expect: {a.running.roll: false}

  - name: the rate can change in mid-swing
    actors: *one
    steps:
      - press: a.swing
      - wait: 0.3s
      - set: {a.pace: 2}
      - wait: 5t
      - expect: {a.count: 0}
      - wait: 1t
      - expect: {a.count: 1}
      - wait: 0.25s
      - expect: {a.running.swing: false}

  - name: hit-stop holds a timeline still
    actors: *one
    steps:
      - press: a.swing
      - wait: 0.25s
      - apply: {effect: hit_stop, target: a}
      - wait: 44t
      - expect: {a.count: 0}
      - wait: 1t
      - expect: {a.count: 1}

  - name: a cancel window lets another ability cut in
    actors: *one
    steps:
      - press: a.swing
      - wait: 0.55s
      - press: a.counter
      - wait: 0.1s
      - expect: {a.count: 1, a.running.swing: true}
      - press: a.counter
      - wait: 1t
      - expect: {a.count: 11, a.running.swing: false, a.has.state: false}

  - name: auto starts whenever it can, and never raises refused
    actors: *one
    steps:
      - damage: {target: a, amount: 80}
      - wait: 119t
      - expect: {a.health: 25}
      - wait: 10s
      - expect: {a.health: 30, events.refused: 0}

  - name: a cost is paid whole or not at all
    actors: *one
    steps:
      - press: a.pricey
      - wait: 1t
      - expect: {a.mana: 100, a.count: 0, events.refused: 1}
      - set: {a.rage: 10}
      - press: a.pricey
      - wait: 1t
      - expect: {a.mana: 40, a.rage: 0, a.count: 1}

  - name: a channel lasts while its condition holds
    actors: *one
    steps:
      - hold: a.channel
      - wait: 0.75s
      - release: a.channel
      - wait: 1s
      - expect: {a.mana: 50, a.running.channel: false}
      - hold: a.channel
      - wait: 0.5s
      - expect: {a.mana: 0, a.running.channel: false}

  - name: a projectile keeps what its source was at launch, and outlives it
    actors: *facing
    steps:
      - aim: {actor: a, at: b.body}
      - press: a.bolt
      - wait: 0.1s
      - set: {a.power: 1}
      - damage: {target: a, amount: 100}
      - wait: 2s
      - expect: {b.health: 80, b.attacker: a}

  - name: two fighters can kill each other
    actors: *facing
    steps:
      - press: a.execute
      - press: b.execute
      - wait: 0.5s
      - expect: {a.alive: false, b.alive: false, a.kills: 1, b.kills: 1}

  - name: death ends abilities
    actors: *one
    steps:
      - press: a.swing
      - wait: 0.1s
      - damage: {target: a, amount: 100}
      - wait: 1s
      - expect: {a.count: 0, a.has.state.busy: false}

  - name: an ability that restarts itself at once is stopped
    actors: *one
    steps:
      - press: a.loop
      - wait: 1s
      - expect: {a.count: 15, a.running.loop: false, events.chain_stopped: 1}

  - name: an ability granted twice is there until both grants end
    actors: *one
    steps:
      - apply: {effect: lend, target: a}
      - press: a.borrowed
      - wait: 0.5s
      - apply: {effect: lend, target: a}
      - wait: 0.75s
      - expect: {a.can.borrowed: true, a.running.borrowed: true}
      - wait: 0.25s
      - expect: {a.can.borrowed: false, a.running.borrowed: false}
