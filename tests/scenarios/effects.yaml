# Effects, beyond what the reference game shows.
actors:
  subject:
    attributes:
      health: {max: 100}
      power: 10
      armor: 0
      speed: 100
      count: 0

effects:
  tick:
    do:
      - change: {count: 1}
  rage: {duration: 5s, stacks: {limit: 3}, modifiers: {speed: {add: 10, percent: 10}, power: {multiply: 2}}}
  fading: {duration: 2s, stacks: {limit: 5, refresh: false}}
  restarting: {duration: 5s, every: 1s, stacks: {limit: 1, keep_phase: false}, do: tick}
  venom:
    duration: 5s
    every: 1s
    stacks: {limit: 2}
    do:
      - damage: source.power
  desperation: {duration: forever, while: health < 50, modifiers: {power: {add: 5}}, grants: state.desperate}
  stun: {duration: 1.5s, grants: state.stunned}
  pulse: {duration: 5s, every: 1s, paused_by: state.stunned, do: tick}
  bomb:
    duration: 1s
    triggers:
      expired:
        - damage: source.power
  buildup:
    tags: buildup
    duration: 5s
    stacks: {limit: 2}
    triggers:
      overflowed: [tick, {dispel: buildup}]
  ward: {duration: 1s, attributes: {ward: {max: 30}}, absorb: ward}
  sickness: {duration: 1s, modifiers: {health: {add: -30}}}
  false_life: {duration: forever, modifiers: {health: {add: 30}}}
  pile_on: {do: {apply: {effect: buildup, stacks: 3}}}
  bond: {duration: forever, modifiers: {power: {add: live(source.power)}}}
  blessing: {duration: forever, modifiers: {armor: {add: 1}}}
  bounty:
    duration: 5s
    triggers:
      died:
        - {heal: 30, target: source}
  hunger:
    duration: forever
    triggers:
      killed: tick
  echo:
    do: [tick, echo]
  fork:
    do: [fork, fork, fork, fork, fork, fork, fork, fork]
  ping:
    duration: forever
    triggers:
      damaged:
        - damage: {amount: 1, target: event.source}
  pong: {extends: ping}
  touchy:
    duration: forever
    triggers:
      damaged: tick
  brief:
    values: {share: 1}
    duration: 1s * share
    grants: state.brief
  bundle: {duration: 2s, effects: [blessing], attributes: {ward: {max: 20}}, absorb: ward, cue: glow}
  haste_small: {duration: 5s, group: haste, modifiers: {speed: {add: 30}}}
  haste_large: {duration: 2s, group: haste, modifiers: {speed: {percent: 50}}}
  guarded: {duration: 5s, blocked_by: state.stunned, grants: state.guarded}

tests:
  - name: stacks scale flats and percents, and compound multipliers
    actors: &pair {a: {type: subject, team: red}, b: {type: subject, team: blue}}
    steps:
      - apply: {effect: rage, target: a}
      - apply: {effect: rage, target: a}
      - apply: {effect: rage, target: a}
      - expect: {a.speed: 169, a.power: 80}
      - wait: 4s
      - apply: {effect: rage, target: a}
      - wait: 4s
      - expect: {a.stacks.rage: 3}
      - wait: 1s
      - expect: {a.speed: 100, a.power: 10}

  - name: refreshing and keeping the phase can each be turned off
    actors: *pair
    steps:
      - apply: {effect: fading, target: a}
      - apply: {effect: restarting, target: a}
      - wait: 0.5s
      - apply: {effect: fading, target: a}
      - apply: {effect: restarting, target: a}
      - wait: 0.5s
      - expect: {a.count: 0, a.stacks.fading: 2}
      - wait: 1s
      - expect: {a.count: 1, a.stacks.fading: 0}

  - name: the newest application's source and values replace the old
    actors: {a: subject, b: subject, c: subject}
    steps:
      - set: {c.power: 25}
      - apply: {effect: venom, source: a, target: b}
      - apply: {effect: venom, source: c, target: b}
      - set: {c.power: 1}
      - wait: 2s
      - expect: {b.alive: false, c.kills: 1, a.kills: 0, b.stacks.venom: 0}

  - name: what the dead sent goes on, and credits them
    actors: *pair
    steps:
      - set: {a.power: 50}
      - apply: {effect: venom, source: a, target: b}
      - damage: {target: a, amount: 100}
      - wait: 2s
      - expect: {b.alive: false, a.kills: 1}

  - name: an effect that is carried hurts a team-mate, and an instant hit does not
    actors: {a: {type: subject, team: red}, b: {type: subject, team: red}}
    steps:
      - apply: {effect: venom, source: a, target: b}
      - damage: {source: a, target: b, amount: 1}
      - wait: 1s
      - expect: {b.health: 90}

  - name: a condition turns an effect on and off
    actors: *pair
    steps:
      - apply: {effect: desperation, target: a}
      - expect: {a.power: 10, a.has.state.desperate: false}
      - damage: {target: a, amount: 60}
      - expect: {a.power: 15, a.has.state.desperate: true}
      - heal: {target: a, amount: 10}
      - expect: {a.power: 10, a.has.state.desperate: false}

  - name: a paused effect skips its periods and keeps their phase
    actors: *pair
    steps:
      - apply: {effect: pulse, target: a}
      - wait: 1s
      - apply: {effect: stun, target: a}
      - wait: 2s
      - expect: {a.count: 2}
      - wait: 5s
      - expect: {a.count: 4}

  - name: blocked_by is checked once
    actors: *pair
    steps:
      - apply: {effect: guarded, target: a}
      - apply: {effect: stun, target: a}
      - apply: {effect: guarded, target: a}
      - expect: {a.stacks.guarded: 1, a.has.state.guarded: true}

  - name: expired fires when time runs out, and not on removal
    actors: *pair
    steps:
      - apply: {effect: bomb, source: a, target: b}
      - apply: {effect: bomb, source: a, target: b}
      - remove: {effect: bomb, target: b}
      - wait: 1s
      - expect: {b.health: 90}

  - name: overflowed fires past the limit
    actors: *pair
    steps:
      - apply: {effect: buildup, target: a}
      - apply: {effect: buildup, target: a}
      - expect: {a.count: 0}
      - apply: {effect: buildup, target: a}
      - expect: {a.count: 1, a.stacks.buildup: 0}

  - name: a live value follows a chain at once, and keeps its last when the source is gone
    actors: {a: subject, b: subject, c: subject}
    steps:
      - apply: {effect: bond, source: b, target: c}
      - apply: {effect: bond, source: a, target: b}
      - set: {a.power: 100}
      - expect: {b.power: 110, c.power: 120}
      - remove: {actor: a}
      - wait: 1t
      - expect: {c.power: 120}

  - name: a cycle of live values goes round once a tick
    actors: *pair
    steps:
      - apply: {effect: bond, source: a, target: b}
      - apply: {effect: bond, source: b, target: a}
      - expect: {a.power: 30, b.power: 40}
      - wait: 2t
      - expect: {a.power: 70, b.power: 80}

  - name: death ends timed effects, after their triggers, and leaves permanent ones
    actors: *pair
    steps:
      - set: {a.health: 10}
      - apply: {effect: bounty, source: a, target: b}
      - apply: {effect: blessing, target: b}
      - apply: {effect: hunger, target: a}
      - damage: {source: a, target: b, amount: 100}
      - expect: {a.health: 40, a.count: 1, b.stacks.bounty: 0, b.stacks.blessing: 1}

  - name: a chain stops at depth 16, with an event
    actors: *pair
    steps:
      - apply: {effect: echo, target: a}
      - expect: {a.count: 15, events.chain_stopped: 1}

  - name: a chain that branches ends too
    actors: *pair
    steps:
      - apply: {effect: fork, target: a}
      - expect: {events.chain_stopped: 1}

  - name: each definition answers once in a chain
    actors: *pair
    steps:
      - apply: {effect: ping, target: a}
      - apply: {effect: pong, target: b}
      - damage: {source: a, target: b, amount: 10}
      - expect: {a.health: 99, b.health: 89}

  - name: a hit of no damage raises no event, and still triggers
    actors: *pair
    steps:
      - apply: {effect: touchy, target: b}
      - damage: {source: a, target: b, amount: 0}
      - expect: {b.count: 1, events.damage: 0}

  - name: an effect of no duration does not take
    actors: *pair
    steps:
      - apply: {effect: brief, target: a, values: {share: 0}}
      - apply: {effect: brief, target: b, values: {share: 0.5}}
      - expect: {a.has.state.brief: false, b.has.state.brief: true}
      - wait: 0.5s
      - expect: {b.has.state.brief: false}

  - name: an effect brings attributes, steps, cues and other effects, and takes them all away
    actors: *pair
    steps:
      - apply: {effect: bundle, target: a}
      - damage: {target: a, amount: 15}
      - expect: {a.ward: 5, a.health: 100, a.armor: 1, events.cue_started: 1}
      - wait: 2s
      - damage: {target: a, amount: 15}
      - expect: {a.ward: 0, a.health: 85, a.armor: 0, events.cue_ended: 1}

  - name: a group compares different effects by how far they move the value
    actors: *pair
    steps:
      - apply: {effect: haste_large, target: a}
      - apply: {effect: haste_small, target: a}
      - expect: {a.speed: 150}
      - wait: 2s
      - expect: {a.speed: 130}

  - name: a first application past the limit overflows too
    actors: {a: subject}
    steps:
      - apply: {effect: pile_on, target: a}
      - expect: {a.count: 1, a.stacks.buildup: 0}

  - name: a second shield brings its own points
    actors: {a: subject}
    steps:
      - apply: {effect: ward, target: a}
      - damage: {target: a, amount: 10}
      - wait: 0.5s
      - apply: {effect: ward, target: a}
      - expect: {a.ward: 50}
      - wait: 0.5s
      - expect: {a.ward: 30}
      - damage: {target: a, amount: 35}
      - expect: {a.health: 95}

  - name: a corpse has no health, whatever modifies it
    actors: {a: subject, b: subject}
    steps:
      - apply: {effect: sickness, target: a}
      - damage: {target: a, amount: 80}
      - apply: {effect: false_life, target: b}
      - damage: {target: b, amount: 100}
      - wait: 2s
      - expect: {a.alive: false, a.health: 0, b.alive: false, b.health: 0}
