# Who fights, what they wear and carry, and how they get about.
include: [guns.yaml, sword.yaml]

actors:
  fighter:
    rig: humanoid
    tags: fighter
    attributes:
      max_health: 100
      health: {max: max_health, regen: {amount: 5, every: 0.5s, delay: 6s}}
      speed: 6
      power: 1 # multiplies all the damage that it deals
      dashes: {max: 1, regen: {amount: 1, every: 2.5s}}
    zones: {head: 2, arm: 0.85, hand: 0.85, leg: 0.75}
    mover: {gravity: 20}
    fall_damage: floor(max(0, event.amount - 11.5) * 8)
    slots:
      hands: {role: active, count: 3, accepts: item.weapon, switch: draw}
      body: {role: equipment, accepts: item.armor}
      head: {role: equipment, accepts: item.helmet}
      bag: {role: bag, count: 3}
    abilities: [jump, dash, patch_up, draw]
    outgoing:
      - {name: fury, if: power != 1, amount: amount * power}
    triggers:
      damaged:
        - cue: {name: camera_shake, amount: "min(event.amount / 50, 1)"}
      landed:
        - {if: event.amount > 9, cue: {name: camera_shake, amount: 0.3}}

  soldier:
    extends: fighter
    items: [rifle, shotgun, launcher, vest, helmet, medkit]
    abilities: [jump, dash, patch_up, draw, next_weapon, previous_weapon, weapon_1, weapon_2, weapon_3]

  knight:
    extends: fighter
    attributes:
      max_health: 130
      speed: 7.8
      stamina: {max: 100, regen: {amount: 5, every: 0.2s, delay: 1s}}
      dashes: {max: 2, regen: {every: 2s}}
    lock_on: {radius: 1.2, distance: 4, height: 1}
    items: [sword, plate, helmet, medkit]

items:
  vest:
    tags: item.armor
    equipped:
      attributes:
        max_armor: 75
        armor: {start: 25, max: max_armor}
      absorb: armor

  plate:
    extends: vest
    equipped:
      attributes:
        max_armor: 100
        armor: {start: 60}
      modifiers: {speed: {percent: -5}}
      resistances: {blast: 25}

  helmet:
    tags: item.helmet
    equipped:
      incoming:
        - {if: zone(head), amount: amount * 0.85}

  medkit:
    tags: item.consumable
    stack: 3

effects:
  spawn_shield:
    duration: 1.5s
    grants: state.shielded
    invulnerable: true
    cue: shield

  mending:
    duration: 2s
    every: 0.25s
    stacks: {limit: 1}
    cue: mending
    do:
      - heal: 6

  fury:
    duration: 12s
    stacks: {limit: 1}
    modifiers: {power: {percent: 50}, speed: {percent: 10}}
    cue: fury

abilities:
  jump:
    input: jump
    buffer: 0.1s
    when: grounded
    do:
      - push: {up: 7}

  dash:
    input: dash
    cooldown: 0.5s
    cost: {dashes: 1}
    blocked_by: state.busy.hit
    do:
      - push: {moving: 10}
      - cue: dash

  patch_up:
    input: use
    when: health < max_health and stacks(mending) == 0
    cost: {medkit: 1}
    do:
      - apply: mending

  # A switch cuts a reload short.
  draw:
    duration: 0.35s
    grants: state.busy.switching
    blocked_by: [state.busy.switching, state.busy.hit]
    do:
      - {at: 0.15s, switch: pending}

  next_weapon: {input: next, do: {select: next}}
  previous_weapon: {input: previous, do: {select: previous}}
  weapon_1: {input: weapon_1, do: {select: 0}}
  weapon_2: {input: weapon_2, do: {select: 1}}
  weapon_3: {input: weapon_3, do: {select: 2}}
