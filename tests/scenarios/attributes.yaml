# Attributes, regeneration, expressions and tags.
curves:
  growth: {1: 10, 5: 50, 10: 60}

actors:
  subject:
    attributes:
      max_health: 100
      health: {max: max_health}
      energy: {start: 2, max: 3, regen: {amount: 1, every: 1s}}
      stamina: {max: 50, regen: {amount: 10, every: 1s, delay: 2s}}
      heat: {start: 0, max: 100, regen: {amount: -25, every: 1s, delay: 2s}}
      level: 1
      strength: growth(level)
      attack: strength * 2
      luck: {start: 5, min: 0}
      result: 0

effects:
  vigor: {duration: 2s, modifiers: {max_health: {add: 50}}}
  frailty: {duration: 2s, modifiers: {max_health: {multiply: 0}}}
  curse: {duration: 2s, modifiers: {luck: {add: -20}}}
  tenth: {duration: 2s, modifiers: {strength: {multiply: 1.1}}}
  feedback: {duration: 1s, modifiers: {result: {add: result + 1}}}
  grow:
    do:
      - change: {health: 50, max_health: 50}
  swap:
    do:
      - set: {luck: level, level: luck}
  wither:
    do:
      - change: {health: -500}
  arithmetic:
    values: {x: 0}
    do:
      - set: {result: "floor(x * 100) + 1 / (x - x) + pow(x - 1, 0.5)"}
  wet: {duration: 1s, grants: state.wet}
  cold: {duration: 1s, grants: [state.cold, state.slow]}
  freeze:
    duration: 1s
    requires: {all: [state.wet, {any: [state.cold, state.windy]}], none: state.warm}
    grants: state.frozen
  warm: {duration: 1s, grants: state.warm}
  tally:
    do:
      - set: {result: count(state)}

tests:
  - name: raising a maximum adds nothing, and lowering it clamps with no damage event
    actors: &one {a: subject}
    steps:
      - apply: {effect: vigor, target: a}
      - expect: {a.health: 100}
      - heal: {target: a, amount: 500}
      - expect: {a.health: 150}
      - wait: 2s
      - expect: {a.health: 100, a.base.health: 100, events.damage: 0}
      - apply: {effect: vigor, target: a}
      - expect: {a.health: 100}

  - name: one change clamps once, afterwards
    actors: *one
    steps:
      - apply: {effect: grow, target: a}
      - expect: {a.health: 150}

  - name: every amount is worked out before any is set
    actors: *one
    steps:
      - apply: {effect: swap, target: a}
      - expect: {a.luck: 1, a.level: 5}

  - name: bounds clamp what modifiers make, and leave the base
    actors: *one
    steps:
      - apply: {effect: curse, target: a}
      - expect: {a.luck: 0, a.base.luck: 5}
      - wait: 2s
      - expect: {a.luck: 5}

  - name: an attribute follows its expression, through curves, until it is written
    actors: *one
    steps:
      - expect: {a.strength: 10, a.attack: 20}
      - apply: {effect: tenth, target: a}
      - expect: {a.strength: 11, a.attack: 22}
      - set: {a.level: 3}
      - expect: {a.attack: 66}
      - set: {a.attack: 7, a.level: 2}
      - expect: {a.attack: 7}

  - name: an attribute that reads itself goes round once a tick
    actors: *one
    steps:
      - apply: {effect: feedback, target: a}
      - expect: {a.result: 1}
      - wait: 10t
      - expect: {a.result: 11}
      - wait: 1s
      - expect: {a.result: 0}

  - name: floor sees four decimals, and no result is infinite or NaN
    actors: *one
    steps:
      - apply: {effect: arithmetic, target: a, values: {x: 0.29}}
      - expect: {a.result: 29}

  - name: without a delay, spending does not disturb the clock
    actors: *one
    steps:
      - wait: 0.5s
      - set: {a.energy: 0}
      - wait: 0.5s
      - expect: {a.energy: 1}
      - wait: 5.5s
      - set: {a.energy: 2}
      - wait: 59t
      - expect: {a.energy: 2}
      - wait: 1t
      - expect: {a.energy: 3}

  - name: a delay restarts when the pool is lowered, not when it is raised
    actors: *one
    steps:
      - set: {a.stamina: 10}
      - wait: 1s
      - set: {a.stamina: 5}
      - wait: 1s
      - set: {a.stamina: 6}
      - wait: 59t
      - expect: {a.stamina: 6}
      - wait: 1t
      - expect: {a.stamina: 16}

  - name: a negative amount drains a pool after it was last raised
    actors: *one
    steps:
      - set: {a.heat: 40}
      - wait: 1s
      - set: {a.heat: 60}
      - wait: 2s
      - expect: {a.heat: 35}
      - wait: 5s
      - expect: {a.heat: 0}

  - name: the dead do not regenerate
    actors: *one
    steps:
      - damage: {target: a, amount: 100}
      - wait: 5s
      - expect: {a.energy: 2}

  - name: health that reaches zero by any route kills once
    actors: {a: subject, b: subject, c: subject, d: subject}
    steps:
      - set: {b.health: 0}
      - apply: {effect: frailty, source: a, target: c}
      - apply: {effect: wither, source: a, target: d}
      - wait: 3s
      - expect: {b.alive: false, c.alive: false, d.alive: false, c.health: 0, events.death: 3, a.kills: 2}

  - name: queries nest, and tags are counted
    actors: *one
    steps:
      - apply: {effect: wet, target: a}
      - apply: {effect: freeze, target: a}
      - expect: {a.has.state.frozen: false}
      - apply: {effect: cold, target: a}
      - apply: {effect: warm, target: a}
      - apply: {effect: freeze, target: a}
      - expect: {a.has.state.frozen: false}
      - remove: {effect: warm, target: a}
      - apply: {effect: freeze, target: a}
      - apply: {effect: tally, target: a}
      - expect: {a.has.state.frozen: true, a.result: 4}
