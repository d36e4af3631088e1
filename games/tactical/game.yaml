# A tactical shooter: exact damage numbers, armour, wall penetration, recoil, a flashbang and a shotgun.

rigs:
  operator:
    eye: [0, 1.68, 0]
    hitboxes:
      - {name: head, zone: head, sphere: {center: [0, 1.68, 0], radius: 0.12}}
      - {name: chest, zone: chest, capsule: {from: [0, 1.3, 0], to: [0, 1.36, 0], radius: 0.18}}
      - {name: stomach, zone: stomach, sphere: {center: [0, 1, 0], radius: 0.16}}
      - {name: left_leg, zone: leg, capsule: {from: [0.1, 0.1, 0], to: [0.1, 0.75, 0], radius: 0.09}}
      - {name: right_leg, zone: leg, capsule: {from: [-0.1, 0.1, 0], to: [-0.1, 0.75, 0], radius: 0.09}}

curves:
  # Degrees off the aim for each shot of a burst.
  recoil_up: [0, 0.4, 1, 1.8, 2.7, 3.5, 4.1, 4.5, 4.7, 4.8]
  recoil_right: [0, 0, 0.1, 0.1, -0.2, -0.6, -0.2, 0.7, 1.4, 0.6]
  # How much of a flash gets through, by the angle between the gaze and the bang.
  glare: {0: 1, 45: 1, 90: 0.25, 180: 0.25}

actors:
  operator:
    rig: operator
    attributes:
      max_health: 100
      health: {max: max_health}
      speed: 5
    incoming:
      - {name: whole_numbers, stage: absorb, amount: floor(amount)}
    slots:
      hands: {role: active, count: 3, accepts: item.weapon}
      vest: {role: equipment, accepts: item.vest}
      head: {role: equipment, accepts: item.helmet}
    items: [rifle, shotgun, flashbang]
    abilities: [next_weapon]

  armored:
    extends: operator
    items: [rifle, shotgun, flashbang, kevlar, helmet]

items:
  rifle:
    tags: item.weapon
    attributes:
      ammo: {max: 30}
      # Shots into the recoil pattern, which runs back once the trigger is let go.
      burst: {start: 0, max: 9, regen: {amount: -1, every: 50ms, delay: 0.2s}}
    active: {abilities: [rifle_shot, rifle_reload]}

  shotgun:
    tags: item.weapon
    attributes:
      shells: {max: 8}
    active: {abilities: [shotgun_blast, load_shells]}

  flashbang:
    tags: item.weapon
    stack: 2
    active: {abilities: [throw_flashbang]}

  kevlar:
    tags: item.vest
    equipped:
      incoming:
        - {if: zone(chest) or zone(stomach), amount: amount * hit.penetration}

  helmet:
    tags: item.helmet
    equipped:
      incoming:
        - {if: zone(head), amount: amount * hit.penetration}

effects:
  blinded:
    values: {strength: 1}
    duration: 4s * strength
    grants: state.blinded
    cue: whiteout

abilities:
  next_weapon:
    input: next
    do:
      - select: next

  rifle_shot:
    input: primary
    repeat: true
    cooldown: 0.1s
    cost: {ammo: 1}
    blocked_by: state.reloading
    do:
      - hitscan:
          damage: 36
          values: {penetration: 0.775}
          zones: {head: 4, stomach: 1.25, leg: 0.75}
          steps:
            - {name: range, amount: "amount * pow(0.98, hit.distance / 12.7)"}
          range: 200
          pitch: recoil_up(burst)
          yaw: recoil_right(burst)
          spread: if(grounded, current_speed * 1.5, 12)
          contact:
            - {if: surface(wood) and hit.thickness <= 0.4, outcome: pass, damage: 1 - hit.thickness}
            - {if: surface(metal) and hit.thickness <= 0.05, outcome: pass, damage: 0.5}
      - change: {burst: 1}

  rifle_reload:
    input: reload
    auto: ammo == 0
    when: ammo < 30
    grants: state.reloading
    do:
      - {at: 2.4s, set: {ammo: 30}}

  shotgun_blast:
    input: primary
    cooldown: 0.8s
    cost: {shells: 1}
    cancels: ability.reload
    do:
      - hitscan:
          damage: 12
          values: {penetration: 0.5}
          zones: {head: 4, stomach: 1.25, leg: 0.75}
          pellets: 9
          spread: 3
          range: 30

  load_shells:
    tags: ability.reload
    input: reload
    auto: shells == 0
    while: shells < 8
    do:
      - {at: 0.5s, every: 0.5s, change: {shells: 1}}

  throw_flashbang:
    input: primary
    cooldown: 1s
    cost: {items.flashbang: 1}
    do:
      - projectile:
          speed: 12
          gravity: 9.8
          radius: 0.05
          lifetime: 1.5s
          contact:
            - {outcome: bounce, speed: 0.4}
          on_expire:
            # A blast of no damage, because a blast knows about cover, distance and angle.
            - explode:
                radius: 15
                friendly_fire: true
                self_damage: true
                on_hit:
                  - apply: {effect: blinded, values: {strength: glare(hit.angle) * (1 - hit.distance / 15)}}
