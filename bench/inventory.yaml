include: [../games/reference/game.yaml]

actors:
  hoarder:
    attributes: {room: 0}
    weight_limit: 1000000
    slots:
      bag: {role: bag, count: room}

loot:
  hoard:
    one_of:
      - {weight: 6, item: plate}
      - {weight: 2, item: sword, perk: sharp}
      - {item: potion, count: 10}
      - {item: arrow, count: 20}
