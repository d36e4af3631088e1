# Expressions on values that are known only at run time, so that the compiler cannot fold them.
actors:
  abacus:
    attributes:
      x: 0
      up: ceil(x)
      nearest: round(x)
      root: sqrt(x)
      bounded: clamp(x, 1, 3)
      ratio: 9 / x
  fighter:
    rig: humanoid
    attributes: {health: {max: 100}, mark: 0, seen_raw: 0, seen_distance: 0, seen_angle: 0}
    abilities: [mark_farthest, mark_sides, fletch, glow]
    slots: {quiver: {role: bag, count: 2, accepts: {all: item.ammo, none: item.cursed}}}
    incoming: {amount: amount / 2}
    triggers:
      damaged: {set: {seen_raw: hit.raw, seen_distance: hit.distance, seen_angle: hit.angle}}

items:
  arrow: {tags: item.ammo, stack: 5}
  hexed_arrow: {tags: [item.ammo, item.cursed]}

abilities:
  mark_farthest:
    do: {find: {radius: 20, order: farthest, limit: 1, do: {set: {mark: 1}}}}
  mark_sides:
    do: {find: {radius: 20, who: everyone, do: {set: {mark: ally + 2 * enemy}}}}
  fletch:
    do: {change: {items.arrow: 7}}
  glow:
    duration: 1s
    do: [{at: 0.25s, until: 0.5s, cue: aura}, {at: 0.75s, cue: spark}]

tests:
  - name: rounding, roots and bounds
    actors: {a: abacus}
    steps:
      - expect: {a.up: 0, a.root: 0, a.bounded: 1, a.ratio: 0}
      - set: {a.x: 2.25}
      - expect: {a.up: 3, a.nearest: 2, a.root: 1.5, a.bounded: 2.25, a.ratio: 4}
      - set: {a.x: 4.5}
      - expect: {a.up: 5, a.nearest: 5, a.bounded: 3}
      - set: {a.x: -2.25}
      - expect: {a.up: -2, a.nearest: -2, a.root: 0, a.bounded: 1}

  - name: plain damage has a raw amount, and its source's distance and angle
    actors:
      a: {type: fighter, team: red, at: [5, 0, 0]}
      b: {type: fighter, team: blue}
    steps:
      - damage: {source: a, target: b, amount: 30}
      - expect: {b.health: 85, b.seen_raw: 30, b.seen_distance: 5, b.seen_angle: [89.99, 90.01]}

  - name: a find orders whom it finds, and tells the sides apart
    actors:
      a: {type: fighter, team: red}
      friend: {type: fighter, team: red, at: [0, 0, 9]}
      near: {type: fighter, team: blue, at: [0, 0, 2]}
      far: {type: fighter, team: blue, at: [0, 0, 6]}
    steps:
      - start: a.mark_farthest
      - expect: {friend.mark: 0, near.mark: 0, far.mark: 1}
      - start: a.mark_sides
      - expect: {friend.mark: 1, near.mark: 2, far.mark: 2}

  - name: raising a count of items gives them, to slots whose query accepts them
    actors: {a: fighter}
    steps:
      - give: {item: hexed_arrow, to: a}
      - start: a.fletch
      - expect: {a.count.hexed_arrow: 0, a.quiver.0.count: 5, a.quiver.1.count: 2}

  - name: a window's cue begins and ends, and an action's is one event
    actors: {a: fighter}
    steps:
      - start: a.glow
      - wait: 0.4s
      - expect: {events.cue_started.aura: 1, events.cue_ended: 0}
      - wait: 0.6s
      - expect: {events.cue_ended.aura: 1, events.cue.spark: 1, events.cue_started: 1}
