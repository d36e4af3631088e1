# A dungeon crawl, made of rules alone: bags, gear, sets, durability, potions, arrows, loot and trade.
include: [items.yaml, loot.yaml]

actors:
  creature:
    rig: humanoid
    attributes:
      max_health: 100
      health: {max: max_health}
      speed: 4
      strength: 10
      power: 0
      armor: 0
    damage_taken: amount * 100 / (100 + armor)

  adventurer:
    extends: creature
    attributes: {pack_size: 6, luck: 0}
    weight_limit: strength * 5
    slots:
      hands: {role: active, count: 2, accepts: item.weapon, tags: slot.gear, switch: draw}
      off_hand: {role: equipment, accepts: item.shield, tags: slot.gear}
      head: {role: equipment, accepts: item.helm, tags: slot.gear}
      body: {role: equipment, accepts: item.mail, tags: slot.gear}
      rings: {role: equipment, count: 2, accepts: item.ring, tags: slot.gear}
      back: {role: equipment, accepts: item.pack, tags: slot.gear}
      pack: {role: bag, count: pack_size, tags: slot.storage}
    abilities: [draw, next_weapon, quaff, gather]
    triggers:
      died: {drop: pack}

  # Starts with a kit.
  hero:
    extends: adventurer
    items: [sword, bow, {item: arrow, count: 12}, {item: potion, count: 2}, {item: gold, count: 30}]

  goblin:
    extends: creature
    attributes: {max_health: 20, strength: 4}
    slots:
      hands: {role: active, accepts: item.weapon}
    items: [dagger]
    triggers:
      died: [{drop: hands}, {loot: goblin}]

  # Any actor with slots is a container.
  chest:
    slots:
      contents: {role: bag, count: 12}
    items: [{loot: chest}]

  merchant:
    slots:
      wares: {role: bag, count: 8}
    items: [greatsword, {item: potion, count: 5}]

effects:
  regrowth:
    duration: forever
    every: 1s
    do: {heal: 2}
  giant_strength:
    duration: 10s
    modifiers: {strength: {add: 10}}

abilities:
  draw:
    duration: 0.3s
    grants: state.busy
    blocked_by: state.busy
    do: {at: 0.15s, switch: pending}

  next_weapon:
    input: next
    do: {select: next}

  gather:
    input: interact
    do: {pick_up: nearest}

  swing:
    input: primary
    duration: 0.5s
    grants: state.busy
    blocked_by: state.busy
    do:
      - at: 0.2s
        strike:
          damage: edge + power
          reach: 1.5
          arc: 90
          on_hit: {change: {item.durability: -1}}

  shoot:
    input: primary
    cooldown: 0.8s
    cost: {arrow: 1}
    blocked_by: state.busy
    do:
      - projectile: {damage: edge + power, speed: 40}

  drink:
    values: {restores: 30}
    when: health < max_health
    cooldown: {name: potion, time: 2s}
    do: {heal: restores}

  # The same drink on a button, from wherever a potion is.
  quaff:
    extends: drink
    input: potion
    cost: {potion: 1}

  swell:
    do: {apply: giant_strength}
