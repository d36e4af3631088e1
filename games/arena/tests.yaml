include: game.yaml

tests:
  - name: a rifle round goes into armour first
    actors: &range
      a: {type: soldier, team: red, at: [0, 0, 21], yaw: 90}
      b: {type: soldier, team: blue, at: [3, 0, 21], yaw: -90}
    steps:
      - hit: {source: a, ability: rifle_shot, target: b, zone: body}
      - expect: {b.armor: 12, b.health: 100}
      - hit: {source: a, ability: rifle_shot, target: b, zone: body}
      - expect: {b.armor: 0, b.health: 99, b.events.cue.camera_shake: 2}

  - name: a helmet takes some of a headshot
    actors: *range
    steps:
      - set: {b.armor: 0}
      - hit: {source: a, ability: rifle_shot, target: b, zone: head}
      - expect: {b.health: 77.9}
      - drop: b.head
      - hit: {source: a, ability: rifle_shot, target: b, zone: head}
      - expect: {b.health: 51.9}

  - name: aiming zooms, slows, and puts every round in a head at 15 metres
    actors:
      a: {type: soldier, at: [-5, 0, 21]}
      b: {type: dummy, at: [10, 0, 21]}
    steps:
      - aim: {actor: a, at: b.head}
      - hold: a.secondary
      - wait: 1t
      - expect: {a.speed: 3.6, events.cue_started.zoom: 1}
      - hold: a.primary
      - wait: 1s
      - expect: {events.damage.head: 10, b.health: 240}
      - release: [a.primary, a.secondary]
      - wait: 2t
      - expect: {a.speed: 6, events.cue_ended.zoom: 1}

  - name: a reload takes only what the magazine lacks, and a switch cuts it short
    actors: *range
    steps:
      - set: {a.ammo: 20}
      - press: a.reload
      - wait: 1.6s
      - expect: {a.ammo: 30, a.reserve: 80}
      - set: {a.ammo: 20}
      - press: a.reload
      - wait: 1s
      - press: a.weapon_2
      - wait: 1s
      - expect: {a.active: shotgun, a.hands.0.ammo: 20}

  - name: the shotgun is for close quarters
    actors:
      a: {type: soldier, at: [0, 0, 21]}
      b: {type: dummy, at: [1.2, 0, 21], yaw: -90}
    steps:
      - select: a.hands.1
      - wait: 0.4s
      - aim: {actor: a, at: b.spine}
      - press: a.primary
      - wait: 1t
      - expect: {b.health: [392, 400], events.damage: 9}
      - place: {actor: b, at: [20, 0, 21]}
      - wait: 4s
      - aim: {actor: a, at: b.spine}
      - press: a.primary
      - wait: 1t
      - expect: {b.health: [485, 500]}

  - name: a rocket hurts and throws whoever is near, its shooter too
    actors: *range
    steps:
      - select: a.hands.2
      - wait: 0.4s
      - aim: {actor: a, at: b.body}
      - press: a.primary
      - wait: 0.2s
      - expect: {b.health: 25, a.armor: 0, a.health: [65, 99], events.pushed: 2}

  - name: three cuts make a chain, and a heavy blow ends it harder
    actors: &practice
      a: {type: knight, at: [0, 0, 21], yaw: 90}
      b: {type: dummy, at: [1.5, 0, 21]}
    steps:
      - press: a.primary
      - wait: 0.4s
      - press: a.primary
      - wait: 0.45s
      - press: a.primary
      - wait: 1s
      - expect: {a.lock: b, b.health: 385}
      - press: a.primary
      - wait: 0.4s
      - press: a.primary
      - wait: 0.45s
      - press: a.secondary
      - wait: 0.6s
      - expect: {b.health: 235, a.stamina: 75, b.stacks.stagger: 1}

  - name: a guard raised in time parries, and staggers the attacker
    actors: &duel
      a: {type: knight, at: [0, 0, 21], yaw: 90}
      b: {type: knight, at: [1.5, 0, 21], yaw: -90}
    steps:
      - press: a.primary
      - wait: 0.1s
      - press: b.guard
      - wait: 0.15s
      - expect: {events.parry: 1, b.armor: 60, b.stamina: 80, a.has.state.busy.hit: true, a.running.slash: false}

  - name: a guard raised early only blocks
    actors: *duel
    steps:
      - hold: b.guard
      - wait: 0.5s
      - press: a.primary
      - wait: 0.3s
      - expect: {events.parry: 0, events.block: 1, b.armor: 51, b.stamina: 85}

  - name: a jump clears a crate, and nobody jumps in mid-air
    actors:
      a: {type: soldier, at: [0, 0, 21], drive: all}
    steps:
      - wait: 2t
      - press: a.jump
      - wait: 0.35s
      - expect: {a.position.y: [1.15, 1.25]}
      - press: a.jump
      - wait: 0.5s
      - expect: {a.position.y: 0, a.grounded: true, a.health: 100, a.armor: 25}

  - name: a dash covers ground and needs a charge
    actors:
      a: {type: soldier, at: [0, 0, 21], yaw: 90, drive: all}
    steps:
      - wait: 2t
      - press: a.dash
      - wait: 1s
      - expect: {a.position.x: [3.9, 4.4], a.ready.dash: false}
      - wait: 1.5s
      - expect: {a.ready.dash: true}

  - name: the ramp and the steps both lead up to the stage
    actors:
      a: {type: soldier, at: [0, 0, -13], drive: all}
      b: {type: soldier, at: [11, 0, 0], yaw: -90, drive: all}
    steps:
      - walk: {actor: a, forward: 1}
      - walk: {actor: b, forward: 1}
      - wait: 1.7s
      - expect: {a.position.y: 2, b.position.y: 2}

  - name: walking off a balcony hurts
    actors:
      a: {type: soldier, at: [20, 4, 0], yaw: -90, drive: all}
    steps:
      - walk: {actor: a, forward: 1}
      - wait: 1.2s
      - expect: {a.position.y: 0, a.armor: 16}

  - name: a medkit mends the hurt, and is not wasted on the well
    actors: *range
    steps:
      - press: a.use
      - wait: 1t
      - expect: {a.count.medkit: 1, events.refused: 1}
      - set: {a.health: 20}
      - press: a.use
      - wait: 2s
      - expect: {a.health: 68, a.count.medkit: 0}

  - name: a pickup refuses the full, serves one who is already standing there, and comes back
    actors:
      a: {type: soldier, at: [0, 0, 21]}
      pack: {type: health_pack, at: [0.5, 0, 21]}
    steps:
      - wait: 1s
      - expect: {pack.has.state.taken: false}
      - set: {a.health: 10}
      - wait: 0.1s
      - expect: {a.health: 60, pack.has.state.taken: true}
      - wait: 14.5s
      - set: {a.health: 10}
      - wait: 0.4s
      - expect: {a.health: 10}
      - wait: 0.3s
      - expect: {a.health: 60, events.cue.picked_up: 2}

  - name: ammunition goes to the gun in hand, and a knight leaves it
    actors:
      knight: {type: knight, at: [0, 0, 21]}
      box: {type: ammo_box, at: [0, 0, 21]}
      a: {type: soldier, at: [5, 0, 21]}
    steps:
      - set: {a.reserve: 10}
      - wait: 1s
      - expect: {box.has.state.taken: false}
      - place: {actor: a, at: [1, 0, 21]}
      - wait: 0.1s
      - expect: {a.reserve: 70, a.hands.1.reserve: 18}

  - name: armour, medkits and fury are picked up too
    actors:
      a: {type: soldier, at: [0, 0, 21]}
      plate: {type: armor_plate, at: [0, 0, 21]}
      crate: {type: medkit_crate, at: [0, 0, 21]}
      orb: {type: fury_orb, at: [0, 0, 21]}
      b: {type: dummy, at: [5, 0, 21]}
    steps:
      - wait: 0.1s
      - hit: {source: a, ability: rifle_shot, target: b, zone: body}
      - expect: {a.armor: 75, a.count.medkit: 2, a.stacks.fury: 1, b.health: 480.5}

  - name: the dummy recovers
    actors: *practice
    steps:
      - damage: {source: a, target: b, amount: 400}
      - wait: 3s
      - expect: {b.health: 500}
