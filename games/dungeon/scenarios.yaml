include: [game.yaml]

tests:
  - name: a hero starts with a kit, and the sword in hand
    actors: &hero {a: hero}
    steps:
      - expect: {a.active: sword, a.pending: none, a.hands.1: bow, a.count.arrow: 12, a.weight: 7.2}

  - name: a potion is drunk from the pack, and only when it would help
    actors: *hero
    steps:
      - use: a.pack.1
      - expect: {a.count.potion: 2, events.refused.condition: 1}
      - damage: {target: a, amount: 70}
      - use: a.pack.1
      - expect: {a.health: 60, a.count.potion: 1}
      - press: a.potion
      - wait: 2s
      - expect: {a.count.potion: 1, events.refused.cooldown: 1}
      - press: a.potion
      - wait: 1t
      - expect: {a.health: 90, a.pack.1: none}

  - name: an item hands its own values to the ability, and a horn is not used up
    actors: &bare {a: adventurer}
    steps:
      - give: {item: great_potion, to: a}
      - give: {item: giants_horn, to: a}
      - damage: {target: a, amount: 90}
      - use: a.pack.0
      - use: a.pack.1
      - expect: {a.health: 90, a.pack.0: none, a.strength: 20, a.pack.1: giants_horn}

  - name: a bow fires the arrows in the pack until there are none
    actors:
      a: hero
      b: {type: creature, at: [0, 0, 5]}
    steps:
      - destroy: {from: a.pack.0, count: 11}
      - press: a.next
      - wait: 0.5s
      - aim: {actor: a, at: b.body}
      - press: a.primary
      - wait: 1s
      - press: a.primary
      - wait: 1s
      - expect: {b.health: 92, a.count.arrow: 0, events.refused.cost: 1}

  - name: a greatsword needs strength, and a free off hand
    actors: *bare
    steps:
      - give: {item: greatsword, to: a}
      - expect: {a.pack.0: greatsword}
      - move: {from: a.pack.0, to: a.hands.0}
      - expect: {a.hands.0: none, events.refused.condition: 1}
      - give: {item: ring_of_strength, to: a}
      - give: {item: buckler, to: a}
      - move: {from: a.pack.0, to: a.hands.0}
      - expect: {a.hands.0: none, events.refused.occupied: 1}
      - transaction:
          - move: {from: a.off_hand, to: a.pack.any}
          - move: {from: a.pack.0, to: a.hands.0}
      - move: {from: a.pack.1, to: a.off_hand}
      - expect: {a.hands.0: greatsword, a.off_hand: none, events.refused.occupied: 2}

  - name: a set counts its different pieces, and its bonuses come off again
    actors: *bare
    steps:
      - give: {item: warden_ring, count: 2, to: a}
      - expect: {a.armor: 10, a.max_health: 100}
      - give: {item: warden_helm, to: a}
      - expect: {a.max_health: 125, a.has.title.warden: false}
      - give: {item: warden_mail, to: a}
      - wait: 2s
      - expect: {a.health: 104, a.has.title.warden: true}
      - drop: a.head
      - wait: 2s
      - expect: {a.health: 104, a.max_health: 125, a.has.title.warden: false}
      - drop: a.body
      - expect: {a.health: 100, a.max_health: 100}

  - name: a sword wears out, grants nothing while broken, and can be mended
    actors: &duel
      a: hero
      b: {type: creature, at: [0, 0, 1]}
    steps:
      - set: {a.durability: 1}
      - press: a.primary
      - wait: 0.5s
      - expect: {b.health: 90, a.active: sword, a.can.swing: false, events.broken: 1}
      - move: {from: a.hands.0, to: a.pack.5}
      - set_item: {from: a.pack.5, attribute: durability, amount: 99}
      - move: {from: a.pack.5, to: a.hands.1}
      - wait: 0.5s
      - expect: {a.active: sword, a.durability: 40, a.can.swing: true}

  - name: glass shatters, and the next weapon comes out
    actors: *duel
    steps:
      - destroy: a.hands.0
      - give: {item: glass_dagger, to: a.hands.0}
      - wait: 0.5s
      - select: a.hands.0
      - wait: 0.5s
      - press: a.primary
      - wait: 0.6s
      - expect: {b.health: 60, a.hands.0: none, a.active: bow, events.broken: 1}

  - name: a rucksack adds slots, and cannot be packed into one of them
    actors: *bare
    steps:
      - give: {item: rucksack, to: a}
      - give: {item: herb, to: a.pack.9}
      - move: {from: a.back, to: a.pack.8}
      - expect: {a.pack.size: 10, events.refused.no_slot: 1}
      - move: {from: a.back, to: a.pack.0}
      - expect: {a.pack.size: 6, a.pack.1: herb}

  - name: what is too heavy stays on the ground until there is the strength for it
    actors: *bare
    steps:
      - give: {item: anvil, count: 2, to: a}
      - pick_up: a
      - expect: {a.count.anvil: 1, ground.anvil: 1, events.refused.weight: 1}
      - apply: {effect: giant_strength, target: a}
      - pick_up: a
      - wait: 10s
      - expect: {a.count.anvil: 2, a.weight: 60}

  - name: a goblin drops its dagger and its purse, which must be walked to
    actors:
      a: hero
      b: {type: goblin, at: [0, 0, 6]}
    steps:
      - damage: {source: a, target: b, amount: 20}
      - expect: {b.active: none, ground.dagger: [1, 2], ground.gold: [3, 8]}
      - pick_up: a
      - expect: {a.count.dagger: 0, events.refused.reach: 1}
      - place: {actor: a, at: [0, 0, 5]}
      - press: a.interact
      - wait: 1t
      - press: a.interact
      - wait: 1t
      - expect: {a.count.dagger: 1, a.count.gold: [33, 38], ground.gold: 0}

  - name: a hero who dies drops the pack and keeps the gear
    actors: *hero
    steps:
      - damage: {target: a, amount: 100}
      - expect: {ground.gold: 30, ground.arrow: 12, ground.potion: 2, a.hands.0: sword}

  - name: a chest is stocked from a table, and looted
    actors: {a: adventurer, box: chest}
    steps:
      - expect: {box.contents.0: gold, box.count.gold: [20, 50]}
      - move: {from: box.contents.0, to: a}
      - expect: {box.count.gold: 0, a.count.gold: [20, 50]}

  - name: a magic weapon keeps what it rolled
    actors: *bare
    steps:
      - loot: {table: magic_weapon, to: a}
      - save_and_load
      - expect: {a.hands.0.rarity: magic}

  - name: a perk is attached and removed
    actors: *hero
    steps:
      - attach_perk: {from: a.hands.0, perk: keen, values: {bonus: 4}}
      - attach_perk: {from: a.hands.0, perk: of_might}
      - attach_perk: {from: a.hands.1, perk: tempered}
      - expect: {a.edge: 14, a.power: [3, 8], events.refused.not_accepted: 1}
      - remove_perk: {from: a.hands.0, perk: keen}
      - remove_perk: {from: a.hands.0, perk: of_might}
      - expect: {a.edge: 10, a.power: 0}

  - name: a trade is made whole or not at all
    actors: {a: hero, shop: merchant}
    steps:
      - transaction: &purchase
          - move: {from: shop.wares.0, to: a}
          - move: {from: a.pack.2, to: shop, count: 50}
      - expect: {shop.wares.0: greatsword, a.count.greatsword: 0, a.count.gold: 30, events.refused: 1, events.slot: 0}
      - give: {item: gold, count: 25, to: a}
      - transaction: *purchase
      - expect: {a.count.greatsword: 1, a.count.gold: 5, shop.count.gold: 50}

  - name: a recipe uses its ingredients only if it has them all
    actors: *bare
    steps:
      - give: {item: herb, count: 3, to: a}
      - transaction: &brew
          - consume: {item: herb, count: 2, from: a}
          - consume: {item: flask, from: a}
          - give: {item: potion, to: a}
      - expect: {a.count.herb: 3, a.count.potion: 0, events.refused: 1}
      - give: {item: flask, to: a}
      - transaction: *brew
      - expect: {a.count.herb: 1, a.count.flask: 0, a.count.potion: 1}

  - name: sorting merges stacks and closes gaps
    actors: *bare
    steps:
      - give: {item: potion, count: 3, to: a.pack.1}
      - give: {item: gold, count: 7, to: a.pack.3}
      - give: {item: potion, count: 4, to: a.pack.5}
      - sort: a.pack
      - expect: {a.pack.0: gold, a.pack.1.count: 5, a.pack.2.count: 2, a.pack.3: none, a.pack.5: none}
