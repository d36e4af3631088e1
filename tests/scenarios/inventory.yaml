# Each rule of slots, grants, moves and the hand, one at a time.
include: [../../games/reference/game.yaml]

actors:
  porter:
    extends: fighter
    attributes: {room: 3.9, grip: 3, attack: 100}
    slots:
      pouch: {role: bag, accepts: {all: item, none: [item.weapon, item.armor]}}
      bag: {role: bag, count: room}
      worn: {role: equipment, count: 2}
      hands: {role: active, count: grip, accepts: item.weapon}
  fencer:
    extends: fighter
    slots:
      bag: {role: bag, count: 2}
      hands: {role: active, count: 3, accepts: item.weapon, switch: draw}
    abilities: draw
  juggler:
    extends: fighter
    slots:
      left: {role: active, accepts: item.weapon.gun}
      right: {role: active, count: 2, accepts: item.weapon}
    items: [sword, rifle]
    abilities: [third, restock, bite]
  forager:
    attributes: {attack: 100, grip: 3}
    slots: {bag: {count: 2}, hands: {role: active}}
    abilities: [grab, forage]
  knight: {extends: porter, slots: {bag: {count: 0}}, items: plate}
  miser:
    extends: fighter
    attributes: {wit: 2, room: wit * 2}
    slots:
      rings: {role: equipment, accepts: item.ring}
      bag: {role: bag, count: room}
    items: [ring_of_wit, {item: plate, count: 6}]

items:
  dart:
    tags: item.weapon.thrown
    stack: 5
    attributes: {venom: 0}
  halberd:
    tags: item.weapon.pole
    equipped: {grants: state.laden}
    active: {grants: state.braced}
  satchel:
    attributes: {salves: {max: attack / 10}, grip: {max: self.grip}}
  charm:
    tags: item.charm
    equipped:
      effects: warmth
      combos: sword
      attributes: {toughness: 5}
  ring_of_wit:
    tags: item.ring
    equipped:
      modifiers: {wit: {add: 1}}
  ring_of_want:
    tags: item.ring
    equipped:
      modifiers: {bag_size: {add: -2}}

perks:
  lucky:
    values: {bonus: "random(1, 1000)"}
    modifiers: {attack: {add: bonus}}
  extended:
    item_modifiers: {magazine: {add: 5}}

effects:
  warmth: {duration: forever, grants: state.warm}
  bandolier:
    duration: 1s
    modifiers: {magazine: {add: 10}}
  cramp:
    duration: 1s
    modifiers: {room: {add: -10}}
  numb:
    duration: 1s
    modifiers: {grip: {add: -1}}

loot:
  herbs: {all_of: satchel}

abilities:
  grab: {input: grab, do: {pick_up: nearest}}
  forage: {input: forage, do: [{loot: herbs}, {pick_up: nearest}]}
  third: {input: third, do: {select: 2}}
  restock: {input: restock, do: {give: {item: dart, count: 7}}}
  bite: {input: bite, cost: {dart: 6}}

tests:
  - name: a count is one by default, floored, and never negative
    actors: &porter {a: porter}
    steps:
      - expect: {a.pouch.size: 1, a.bag.size: 3}
      - apply: {effect: cramp, target: a}
      - expect: {a.bag.size: 0}
      - wait: 1s
      - expect: {a.bag.size: 3}

  - name: accepts is a tag query, and without it anything fits
    actors: *porter
    steps:
      - give: {item: plate, to: a}
      - give: {item: potion, to: a}
      - give: {item: arrow, to: a.worn}
      - expect: {a.pouch.0: potion, a.bag.0: plate, a.worn.0: arrow}

  - name: a slot holds one unless the item stacks
    actors: &alone {a: adventurer}
    steps:
      - give: {item: plate, count: 2, to: a}
      - expect: {a.bag.0.count: 1, a.bag.1.count: 1}

  - name: a bag grants nothing
    actors: *porter
    steps:
      - give: {item: halberd, perks: sharp, to: a.bag.0}
      - expect: {a.has.state.laden: false, a.attack: 100, a.active: none, events.equipped: 0}

  - name: equipment grants what is equipped and perks, but not what is active
    actors: *porter
    steps:
      - give: {item: halberd, perks: sharp, to: a.worn.0}
      - expect: {a.has.state.laden: true, a.has.state.braced: false, a.attack: 110, a.active: none}

  - name: every active slot grants what is equipped, and only the hand the rest
    actors: *porter
    steps:
      - give: {item: sword, to: a.hands.0}
      - give: {item: halberd, perks: sharp, to: a.hands.1}
      - expect: {a.has.state.laden: true, a.has.state.braced: false, a.attack: 100}
      - select: a.hands.1
      - expect: {a.has.state.laden: true, a.has.state.braced: true, a.attack: 110}

  - name: effects, combos and attributes are granted, add up, and are taken back
    actors: *porter
    steps:
      - give: {item: charm, to: a.worn.0}
      - give: {item: plate, to: a.worn.1}
      - expect: {a.stacks.warmth: 1, a.has.state.warm: true, a.can.slash_1: true, a.toughness: 30}
      - drop: a.worn.0
      - expect: {a.stacks.warmth: 0, a.has.state.warm: false, a.can.slash_1: false, a.toughness: 25}
      - drop: a.worn.1
      - expect: {a.toughness: 0}

  - name: two of one item grant twice
    actors: *porter
    steps:
      - give: {item: plate, to: a.worn.0}
      - give: {item: plate, to: a.worn.1}
      - expect: {a.toughness: 50, a.max_health: 200}
      - drop: a.worn.0
      - expect: {a.toughness: 25, a.max_health: 150, a.has.state.armored: true}

  - name: swapping one armour for another is one change, and costs no health
    actors: *alone
    steps:
      - give: {item: plate, to: a.armor}
      - give: {item: plate, perks: sharp, to: a.bag.0}
      - heal: {target: a, amount: 50}
      - move: {from: a.bag.0, to: a.armor}
      - expect: {a.health: 150, a.attack: 110, a.toughness: 25, events.equipped: 2, events.unequipped: 1}

  - name: an item's attributes travel with it, and read as the holder's only in hand
    actors: &pair {a: adventurer, b: adventurer}
    steps:
      - give: {item: rifle, to: a.hands.0}
      - set: {a.ammo: 4}
      - move: {from: a.hands.0, to: b.bag.0}
      - expect: {a.ammo: 0, b.ammo: 0, a.can.rifle_shot: false}
      - move: {from: b.bag.0, to: b.hands.2}
      - expect: {b.ammo: 4, b.can.rifle_shot: true}

  - name: a perk keeps its rolled values, so two rolls do not stack
    actors: *alone
    steps:
      - give: {item: dart, perks: lucky, count: 2, to: a.hands.0}
      - give: {item: dart, perks: lucky, to: a.bag.0}
      - move: {from: a.hands.0, to: a.bag.1, count: 1}
      - save_and_load
      - move: {from: a.bag.1, to: a.hands.0}
      - expect: {a.hands.0.count: 2, a.attack: [101, 1100]}
      - move: {from: a.bag.0, to: a.hands.0}
      - expect: {a.hands.0.count: 1, a.bag.0.count: 2}

  - name: a perk modifies its item, wherever that is
    actors: *alone
    steps:
      - give: {item: rifle, perks: extended, to: a.bag.0}
      - move: {from: a.bag.0, to: a.hands.0}
      - expect: {a.magazine: 20, a.ammo: 20}

  - name: giving tops up every like stack before it fills a slot, in the order written
    actors: *porter
    steps:
      - give: {item: potion, count: 9, to: a.bag.2}
      - give: {item: potion, count: 9, to: a.worn.1}
      - give: {item: potion, count: 14, to: a}
      - expect: {a.bag.2.count: 10, a.worn.1.count: 10, a.pouch.0.count: 10, a.bag.0.count: 2}

  - name: what does not fit the slot given to falls to the ground
    actors: *alone
    steps:
      - give: {item: potion, count: 12, to: a.bag.0}
      - give: {item: arrow, to: a.bag.0}
      - give: {item: sword, to: a.armor}
      - expect: {a.count.potion: 10, ground.potion: 2, ground.arrow: 1, ground.sword: 1, events.refused: 0}

  - name: stacks are alike only if their perks and attributes are
    actors: *alone
    steps:
      - give: {item: dart, to: a.hands.0}
      - give: {item: dart, to: a}
      - expect: {a.hands.0.count: 2}
      - set: {a.venom: 1}
      - give: {item: dart, to: a}
      - give: {item: dart, perks: [sharp, extended], to: a}
      - give: {item: dart, perks: [extended, sharp], to: a}
      - expect: {a.hands.0.count: 2, a.bag.0.count: 1, a.bag.1.count: 2}

  - name: a move of part of a stack merges what fits and leaves the rest
    actors: *alone
    steps:
      - give: {item: potion, count: 9, to: a.bag.0}
      - give: {item: potion, count: 5, to: a.bag.1}
      - move: {from: a.bag.1, to: a.bag.0, count: 3}
      - expect: {a.bag.0.count: 10, a.bag.1.count: 4, events.refused: 0}

  - name: whole unlike stacks swap, between actors too
    actors: *pair
    steps:
      - give: {item: potion, count: 3, to: a.bag.0}
      - give: {item: arrow, count: 7, to: b.bag.1}
      - move: {from: a.bag.0, to: b.bag.1, count: 3}
      - expect: {a.bag.0: arrow, a.bag.0.count: 7, b.bag.1: potion, b.bag.1.count: 3}

  - name: any other move is refused and changes nothing
    actors: *alone
    steps:
      - give: {item: potion, count: 13, to: a}
      - give: {item: arrow, count: 5, to: a}
      - move: {from: a.bag.1, to: a.bag.2, count: 2} # part of a stack, onto an unlike one
      - move: {from: a.bag.1, to: a.bag.0} # onto a full one
      - move: {from: a.bag.1, to: a.bag.1} # onto itself
      - move: {from: a.bag.1, to: a.bag.3, count: 4} # more than there are
      - move: {from: a.bag.3, to: a.bag.0} # from an empty slot
      - move: {from: a.bag.1, to: a.armor} # to one that does not accept
      - move: {from: a.bag.1, to: a.bag.9} # to one that is not there
      - expect: {events.refused: 7, events.slot: 3, a.bag.0.count: 10, a.bag.1.count: 3, a.bag.2.count: 5}

  - name: a move into a slot that it would remove is refused, from either end
    actors: *alone
    steps:
      - give: {item: ring_of_holding, to: a.rings.0}
      - give: {item: ring_of_might, to: a.bag.5}
      - move: {from: a.rings.0, to: a.bag.4}
      - move: {from: a.rings.0, to: a.bag.5}
      - move: {from: a.bag.5, to: a.rings.0}
      - expect: {events.refused: 3, events.unequipped: 0, a.rings.0: ring_of_holding, a.bag.size: 6, a.attack: 100}
      - move: {from: a.rings.0, to: a.bag.3}
      - expect: {a.bag.size: 4, a.bag.0: ring_of_might, a.bag.3: ring_of_holding}

  - name: so is one whose other item would remove it
    actors: *alone
    steps:
      - give: {item: ring_of_might, to: a.rings.0}
      - give: {item: ring_of_want, to: a.bag.3}
      - move: {from: a.bag.3, to: a.rings.0}
      - expect: {events.refused: 1, a.bag.size: 4}
      - move: {from: a.bag.3, to: a.rings.1}
      - expect: {events.refused: 1, a.bag.size: 2}

  - name: and one that would remove it by way of another attribute
    actors: {a: miser}
    steps:
      - expect: {a.bag.size: 6, a.count.plate: 6}
      - drop: a.bag.5
      - move: {from: a.rings, to: a.bag.5}
      - expect: {events.refused: 1, a.rings: ring_of_wit}

  - name: a ring that adds slots may replace another, or change hands, and nothing spills
    actors: *alone
    steps:
      - give: {item: ring_of_holding, to: a.rings.0}
      - give: {item: ring_of_holding, perks: sharp, to: a.bag.5}
      - give: {item: potion, to: a.bag.4}
      - move: {from: a.bag.5, to: a.rings.0}
      - move: {from: a.rings.0, to: a.rings.1}
      - expect: {events.refused: 0, a.bag.4: potion, a.bag.5: ring_of_holding, a.attack: 110, events.resized: 1}

  - name: a group that shrinks gives its last items, in order, to itself alone
    actors: *alone
    steps:
      - give: {item: potion, count: 8, to: a.bag.0}
      - give: {item: potion, count: 5, to: a.bag.2}
      - give: {item: plate, to: a.bag.3}
      - set: {a.bag_size: 2}
      - expect: {a.bag.0.count: 10, a.bag.1.count: 3, a.armor: none, ground.plate: 1}

  - name: the hand follows its item out of a slot that is removed
    actors: *porter
    steps:
      - give: {item: rifle, to: a.hands.2}
      - give: {item: sword, to: a.hands.0}
      - apply: {effect: numb, target: a}
      - expect: {a.hands.1: rifle, a.active: rifle, events.deactivated: 0}
      - set: {a.grip: 2}
      - expect: {ground.rifle: 1, a.active: sword, events.deactivated: 1}

  - name: a selection is pending until the switch ability can start and has switched
    actors: &soldier {a: soldier}
    steps:
      - apply: {effect: flinch, target: a}
      - select: a.hands.1
      - wait: 0.45s
      - expect: {a.active: rifle, a.pending: launcher}
      - wait: 0.05s
      - expect: {a.active: launcher, a.pending: none, events.deactivated: 1, events.activated: 1}

  - name: selecting the current slot only clears a pending selection
    actors: *soldier
    steps:
      - select: a.hands.0
      - expect: {a.running.draw: false}
      - select: a.hands.1
      - select: a.hands.0
      - expect: {a.pending: none}
      - wait: 1s
      - expect: {a.active: rifle, events.activated: 0, events.deactivated: 0, events.refused: 0}

  - name: the pending item's leaving clears the selection
    actors: *soldier
    steps:
      - select: a.hands.1
      - drop: a.hands.1
      - wait: 1s
      - expect: {a.active: rifle, a.pending: none, events.deactivated: 0}

  - name: next and previous skip empty slots, the other two do not, and all wrap
    actors: *alone
    steps:
      - give: {item: rifle, to: a.hands.0}
      - give: {item: sword, to: a.hands.2}
      - select: a.previous
      - expect: {a.active: sword}
      - select: a.previous
      - expect: {a.active: rifle}
      - select: a.next_slot
      - expect: {a.active: none}
      - select: a.next
      - expect: {a.active: sword}
      - select: a.next_slot
      - expect: {a.active: rifle}
      - select: a.previous_slot
      - select: a.previous_slot
      - expect: {a.active: none, events.activated: 6, events.deactivated: 6}

  - name: next changes nothing with one item or none
    actors: *alone
    steps:
      - select: a.next
      - give: {item: rifle, to: a.hands.1}
      - select: a.next
      - expect: {a.active: rifle, events.activated: 1, events.deactivated: 0}

  - name: an arrival is drawn by the switch ability, and next counts from the pending slot
    actors: &fencer {a: fencer}
    steps:
      - give: {item: rifle, to: a.hands.0}
      - give: {item: sword, to: a.hands.1}
      - give: {item: launcher, to: a.hands.2}
      - expect: {a.active: none, a.pending: rifle}
      - wait: 0.4s
      - select: a.next
      - select: a.next
      - expect: {a.active: rifle, a.pending: launcher}
      - wait: 0.2s
      - expect: {a.active: launcher, events.activated: 2}

  - name: an actor spawns with its first active item in hand, and has one hand for all its groups
    actors: &juggler {a: juggler}
    steps:
      - expect: {a.active: rifle, a.can.slash_1: false}
      - select: a.next
      - expect: {a.active: sword, a.can.rifle_shot: false}
      - press: a.third
      - wait: 1t
      - expect: {a.active: none}

  - name: an ability gives items, and costs them whole or not at all
    actors: *juggler
    steps:
      - press: a.restock
      - wait: 1t
      - press: a.bite
      - wait: 1t
      - expect: {a.count.dart: 5, ground.dart: 2, events.refused: 1}
      - drop: a.right.0
      - press: a.restock
      - wait: 1t
      - press: a.bite
      - wait: 1t
      - expect: {a.count.dart: 4}

  - name: an item that reaches an active slot is selected while an empty one is
    actors: *alone
    steps:
      - give: {item: rifle, to: a.hands.0}
      - select: a.hands.1
      - give: {item: sword, to: a.hands.2}
      - expect: {a.active: sword}
      - select: a.hands.1
      - give: {item: launcher, to: a.hands.1}
      - expect: {a.active: launcher, events.activated: 3, events.deactivated: 2}

  - name: the selection follows the item in hand, with no events, and its reload goes on
    actors: *alone
    steps:
      - give: {item: rifle, to: a.hands.0}
      - give: {item: sword, to: a.hands.2}
      - set: {a.ammo: 1}
      - press: a.reload
      - wait: 1s
      - move: {from: a.hands.0, to: a.hands.1}
      - move: {from: a.hands.2, to: a.hands.1}
      - wait: 0.5s
      - expect: {a.hands.2: rifle, a.active: rifle, a.ammo: 15, events.activated: 1, events.deactivated: 0}

  - name: it follows a stack that merges into another
    actors: *alone
    steps:
      - give: {item: dart, to: a.hands.0}
      - give: {item: sword, to: a.hands.1}
      - give: {item: dart, to: a.hands.2}
      - move: {from: a.hands.0, to: a.hands.2}
      - expect: {a.active: dart, a.hands.2.count: 2}

  - name: when the item in hand leaves, the one after it is selected
    actors: *alone
    steps:
      - give: {item: sword, to: a.hands.1}
      - give: {item: rifle, to: a.hands.0}
      - give: {item: launcher, to: a.hands.2}
      - move: {from: a.hands.1, to: a.bag.0}
      - expect: {a.active: launcher}
      - drop: a.hands.2
      - expect: {a.active: rifle, events.activated: 3, events.deactivated: 2}

  - name: that selection waits for the switch ability too
    actors: *soldier
    steps:
      - drop: a.hands.0
      - expect: {a.active: none, a.pending: launcher, a.can.rifle_shot: false, events.deactivated: 1}
      - wait: 0.2s
      - expect: {a.active: launcher, events.deactivated: 1, events.activated: 1}

  - name: an item replaced in place is in hand at once
    actors: *fencer
    steps:
      - give: {item: rifle, to: a.hands.0}
      - give: {item: sword, to: a.bag.0}
      - wait: 0.5s
      - move: {from: a.hands.0, to: a.bag.0}
      - expect: {a.active: sword, a.running.draw: false, events.deactivated: 1, events.activated: 2}

  - name: equipment has its own events, and the hand and abilities theirs
    actors: *alone
    steps:
      - give: {item: ring_of_might, to: a.rings.0}
      - give: {item: rifle, to: a.hands.0}
      - press: a.dash
      - wait: 1t
      - expect: {events.equipped: 1, events.activated: 1, events.ability_started: 1}
      - drop: a.rings.0
      - expect: {events.unequipped: 1, events.deactivated: 0}

  - name: an item that replaces the pending one, with none in hand, is selected
    actors: *fencer
    steps:
      - give: {item: rifle, to: a.hands.0}
      - give: {item: sword, to: a.bag.0}
      - move: {from: a.bag.0, to: a.hands.0}
      - expect: {a.active: none, a.pending: sword}

  - name: the holder's modifiers reach an item only while it is in hand
    actors: *alone
    steps:
      - give: {item: sword, to: a.hands.0}
      - give: {item: rifle, to: a.hands.1}
      - apply: {effect: bandolier, target: a}
      - expect: {a.hands.1.magazine: 15}
      - select: a.hands.1
      - expect: {a.magazine: 25}
      - move: {from: a.hands.1, to: a.bag.0}
      - expect: {a.bag.0.magazine: 15}

  - name: an item's bounds follow its holder in any slot
    actors: {a: porter}
    steps:
      - give: {item: satchel, to: a.worn.0}
      - give: {item: satchel, to: a.bag.0}
      - expect: {a.worn.0.salves: 10, a.bag.0.grip: 3}
      - set: {a.attack: 60, a.grip: 2}
      - expect: {a.worn.0.salves: 6, a.bag.0.salves: 6, a.bag.0.grip: 2}

  - name: an item that reads its holder loses nothing on the ground, and is full when found
    actors: {a: forager}
    steps:
      - give: {item: satchel, to: a.hands.0}
      - set: {a.salves: 4}
      - drop: a.hands.0
      - press: a.grab
      - wait: 1t
      - expect: {ground.satchel: 0, a.bag.0.salves: 4}
      - press: a.forage
      - wait: 1t
      - expect: {ground.satchel: 0, a.bag.1.salves: 10}

  - name: an actor spawns as full as its gear allows
    actors: {a: knight}
    steps:
      - expect: {a.worn.0: plate, a.health: 150, events.equipped: 0}
