# Where one mechanism meets another.
include: ../../games/reference/game.yaml

actors:
  caster:
    extends: fighter
    attributes: {power: 10, armor: 0, tally: 0}
    abilities: [bind, channel, bolt]
  spiked:
    attributes: {health: {max: 100}}
    incoming:
      - {stage: absorb, do: {damage: {amount: 10, target: source}}}
  faller:
    attributes: {health: {max: 100}}
    fall_damage: event.amount

effects:
  bond: {duration: forever, modifiers: {armor: {add: live(source.power)}}}
  blessing: {duration: forever, modifiers: {tally: {add: source.power}}}
  ramp: {duration: 3s, modifiers: {armor: {add: elapsed * 10}}}
  stun: {duration: 1s, grants: state.stunned}
  calm: {duration: forever, paused_by: [state.stunned, state.raging], modifiers: {armor: {add: 5}}}
  rage: {duration: forever, paused_by: state.stunned, grants: state.raging}
  envy: {extends: rage, modifiers: {tally: {add: live(source.armor)}}}
  zero: {do: {set: {tally: 5 + 1 / armor}}}

abilities:
  bind:
    input: bind
    do: {projectile: {speed: 10, on_impact: [{apply: bond}, {apply: blessing}]}}
  channel:
    input: channel
    while: elapsed < 1s
    do: {at: 1s, change: {tally: 1}}
  bolt:
    input: bolt
    do: {hitscan: {damage: 200, range: 10}}

tests:
  - name: a projectile keeps its source's values, but not the live ones
    actors: &duel
      a: caster
      b: {type: caster, at: [0, 0, 5], yaw: 180}
    steps:
      - press: a.bind
      - wait: 1t
      - set: {a.power: 30}
      - wait: 1s
      - expect: {b.armor: 30, b.tally: 10}

  - name: a modifier that reads the time is up to date between ticks
    actors: *duel
    steps:
      - apply: {effect: ramp, target: a}
      - wait: 2s
      - expect: {a.armor: 20}

  - name: an ability that lasts while time remains ends on time, after its actions
    actors: *duel
    steps:
      - press: a.channel
      - wait: 59t
      - expect: {a.running.channel: true}
      - wait: 1t
      - expect: {a.running.channel: false, a.tally: 1}

  - name: an effect that resumes with the one that pauses it stays paused
    actors: *duel
    steps:
      - apply: {effect: calm, target: a}
      - apply: {effect: rage, target: a}
      - apply: {effect: stun, target: a}
      - wait: 1s
      - expect: {a.has.state.raging: true, a.armor: 0}

  - name: it stays paused when the other follows its bonus live, too
    actors: *duel
    steps:
      - apply: {effect: calm, target: a}
      - apply: {effect: envy, source: a, target: a}
      - apply: {effect: stun, target: a}
      - wait: 1s
      - expect: {a.has.state.raging: true, a.armor: 0, a.tally: 0}

  - name: a step's amounts and times may be expressions
    tick_rate: 30
    actors: *duel
    steps:
      - apply: {effect: ramp, target: a}
      - damage: {target: a, amount: "max(2, 3) * 5"}
      - wait: 2 * 0.5s + 3t
      - expect: {a.health: 85, a.armor: 11}

  - name: dividing by zero gives zero
    actors: *duel
    steps:
      - apply: {effect: zero, target: a}
      - expect: {a.tally: 5}

  - name: two shots of one instant kill both shooters
    actors: *duel
    steps:
      - press: [a.bolt, b.bolt]
      - wait: 1t
      - expect: {a.kills: 1, b.kills: 1}

  - name: a step that answers hits with hits does not answer itself
    actors: {a: spiked, b: spiked}
    steps:
      - damage: {source: a, target: b, amount: 20}
      - expect: {a.health: 90, b.health: 80, events.damage: 2}

  - name: the cause of a fall's damage has a name
    actors: {a: faller}
    steps:
      - land: {actor: a, speed: 12}
      - expect: {a.health: 88, events.damage.fall: 1}

  - name: a give finds the room that opened behind it
    actors: {a: adventurer}
    steps:
      - give: {item: potion, count: 30, to: a}
      - give: {item: arrow, count: 5, to: a}
      - drop: {from: a.bag.2, count: 3}
      - drop: a.bag.0
      - give: {item: potion, count: 4, to: a}
      - give: {item: arrow, to: a}
      - expect: {a.bag.0.count: 1, a.bag.1.count: 10, a.bag.2.count: 10, a.bag.3.count: 6}
