# Searches allow for the size of ordinary rigs only, so giants are found by other means.
include: [../../games/reference/game.yaml, ../../games/reference/props.yaml]

rigs:
  airship:
    hitboxes:
      - {name: hull, sphere: {center: [0, 60, 0], radius: 10}}

actors:
  airship: {extends: dummy, rig: airship}
  scout: {extends: dummy, abilities: [zap, poke]}

abilities:
  zap:
    input: primary
    do:
      - find: {radius: 5, who: enemies, do: {damage: 10}}
  poke:
    input: secondary
    do:
      - strike: {damage: 10, reach: 2}

tests:
  - name: a find goes by where a giant stands, however far off its hitboxes are
    actors:
      a: {type: scout, team: red}
      near: {type: airship, at: [0, 0, 4]}
      far: {type: airship, at: [0, 0, 6]}
      ally: {type: airship, at: [0, 0, 3], team: red}
      small: {type: dummy, at: [0, 0, 2]}
    steps:
      - start: a.zap
      - expect: {near.health: 990, far.health: 1000, ally.health: 1000, small.health: 990}

  - name: a strike reaches a giant by the horizontal gap, and leaves a dead one alone
    actors:
      a: scout
      near: {type: airship, at: [0, 0, 11.5]}
      far: {type: airship, at: [0, 0, 12.5]}
      dead: {type: airship, at: [0, 0, 5]}
    steps:
      - damage: {target: dead, amount: 1000}
      - start: a.poke
      - expect: {near.health: 990, far.health: 1000, events.damage: 2}
