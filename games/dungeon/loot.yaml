loot:
  goblin:
    all_of: {item: gold, count: "floor(random(3, 9))"}
    one_of:
      - {weight: 5} # nothing
      - {weight: 3, loot: supplies}
      - {weight: 2, loot: weapon}

  chest:
    all_of:
      - {item: gold, count: "floor(random(20, 51))"}
      - {loot: magic_weapon}
    rolls: 3
    one_of:
      - {weight: 4, loot: supplies}
      - {weight: 1, loot: warden_piece}

  supplies:
    one_of:
      - {weight: 3, item: potion}
      - {weight: 3, item: arrow, count: "floor(random(4, 11))"}
      - {weight: 2, item: herb, count: 2}
      - {weight: 1, item: great_potion}

  warden_piece:
    one_of: [warden_helm, warden_mail, warden_ring]

  weapon:
    one_of:
      - {item: dagger, loot: quality}
      - {item: sword, loot: quality}
      - {item: bow, loot: quality}

  magic_weapon:
    one_of:
      - {item: sword, loot: magic}
      - {item: bow, loot: magic}

  # The rest are rolled for an item that an entry above has made.
  quality:
    one_of:
      - {weight: 80}
      - {weight: 20 + luck, loot: magic}

  magic:
    all_of: {rarity: magic}
    one_of:
      - {weight: 25, loot: prefix}
      - {weight: 50, loot: suffix}
      - {weight: 25, loot: [prefix, suffix]}

  prefix:
    one_of: [{perk: keen}, {perk: tempered}]

  suffix:
    one_of: [{perk: of_might}, {perk: of_the_bear}]
