items:
  gold: {tags: item.coin, stack: 1000}
  arrow: {tags: item.ammunition, stack: 20, weight: 0.1}
  herb: {tags: item.ingredient, stack: 10, weight: 0.1}
  flask: {tags: item.ingredient, stack: 10, weight: 0.2}
  anvil: {weight: 30}

  potion: {tags: item.potion, stack: 5, weight: 0.5, use: drink}
  great_potion:
    extends: potion
    use: {ability: drink, values: {restores: 80}}
  giants_horn: {tags: item.trinket, weight: 1, use: swell, reusable: true}

  dagger:
    tags: item.weapon.blade
    rarity: common
    weight: 1
    attributes:
      edge: 6
      max_durability: 20
      durability: {max: max_durability}
    breaks_when: durability == 0
    active: {abilities: swing}
  sword:
    extends: dagger
    weight: 3
    attributes: {edge: 10, max_durability: 40}
  greatsword:
    extends: dagger
    weight: 8
    attributes: {edge: 25, max_durability: 60}
    when: strength >= 15
    occupies: off_hand
  glass_dagger:
    extends: dagger
    attributes: {edge: 40, max_durability: 1}
    fragile: true
  bow:
    tags: item.weapon.bow
    rarity: common
    weight: 2
    attributes: {edge: 8}
    active: {abilities: shoot}

  buckler:
    tags: item.shield
    weight: 4
    equipped:
      modifiers: {armor: {add: 25}}

  warden_helm:
    tags: item.helm
    rarity: set
    weight: 2
    equipped:
      modifiers: {armor: {add: 10}}
  warden_mail:
    extends: warden_helm
    tags: item.mail
    weight: 10
    equipped:
      modifiers: {armor: {add: 40}, speed: {percent: -10}}
  warden_ring:
    extends: warden_helm
    tags: item.ring
    weight: 0
    equipped:
      modifiers: {armor: {add: 5}}

  ring_of_strength:
    tags: item.ring
    equipped:
      modifiers: {strength: {add: 5}}

  rucksack:
    tags: item.pack
    weight: 1
    equipped:
      modifiers: {pack_size: {add: 4}}

sets:
  warden:
    items: [warden_helm, warden_mail, warden_ring]
    bonuses:
      - {pieces: 2, modifiers: {max_health: {add: 25}}}
      - {pieces: 3, effects: regrowth, grants: title.warden}

perks:
  # Prefixes improve the weapon, and suffixes whoever holds it.
  keen:
    fits: item.weapon
    values: {bonus: "floor(random(2, 6))"}
    item_modifiers: {edge: {add: bonus}}
  tempered:
    fits: item.weapon.blade
    item_modifiers: {max_durability: {percent: 50}}
  of_might:
    values: {bonus: "floor(random(3, 9))"}
    modifiers: {power: {add: bonus}}
  of_the_bear:
    values: {bonus: "floor(random(10, 31))"}
    modifiers: {max_health: {add: bonus}}
