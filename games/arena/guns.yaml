# A rifle for range, a shotgun for close quarters, and a launcher for whoever is behind cover.

items:
  rifle:
    tags: item.weapon.gun
    attributes:
      magazine: 30
      ammo: {max: magazine}
      max_reserve: 120
      reserve: {start: 90, max: max_reserve}
      reload_time: 1.6
    active: {abilities: [rifle_shot, aim, reload]}

  shotgun:
    extends: rifle
    attributes: {magazine: 6, max_reserve: 24, reserve: {start: 18}, reload_time: 2}
    active: {abilities: [shotgun_blast, reload]}

  launcher:
    extends: rifle
    attributes: {magazine: 2, max_reserve: 8, reserve: {start: 4}, reload_time: 2.2}
    active: {abilities: [rocket, reload]}

curves:
  pellet_falloff: {6: 1, 20: 0.35}

abilities:
  rifle_shot:
    input: primary
    repeat: true
    cooldown: 0.1s
    cost: {ammo: 1}
    blocked_by: state.busy
    do:
      - hitscan:
          damage: 13
          type: bullet
          range: 80
          spread: if(has(state.aiming), 0.3, 1.5)
      - cue: {name: camera_shake, amount: 0.08}

  # A game narrows its field of view between the start and the end of the cue.
  aim:
    input: secondary
    repeat: true
    while: held
    blocked_by: state.busy
    cancelled_by: state.busy
    grants: state.aiming
    modifiers: {speed: {percent: -40}}
    cue: zoom

  shotgun_blast:
    input: primary
    buffer: 0.15s
    cooldown: 0.7s
    cost: {ammo: 1}
    blocked_by: state.busy
    do:
      - hitscan:
          damage: 12
          type: bullet
          pellets: 9
          range: 25
          spread: 4.5
          steps:
            - {name: distance, amount: amount * pellet_falloff(hit.distance)}
      - cue: {name: camera_shake, amount: 0.35}

  rocket:
    input: primary
    buffer: 0.15s
    cooldown: 0.8s
    cost: {ammo: 1}
    blocked_by: state.busy
    do:
      - projectile:
          speed: 30
          radius: 0.1
          lifetime: 4s
          on_impact:
            - explode:
                damage: 100
                type: blast
                radius: 4
                inner: 0.5
                min: 10
                self_damage: true
                on_hit:
                  - push: {away: 7, up: 3}
            - cue: {name: camera_shake, amount: 1, radius: 14}
      - cue: {name: camera_shake, amount: 0.3}

  # Its timeline is one second long, and plays at the pace of the gun.
  reload:
    input: reload
    auto: ammo == 0
    when: ammo < magazine and reserve > 0
    duration: 1s
    rate: 1 / reload_time
    grants: state.busy.reloading
    blocked_by: state.busy
    cancelled_by: state.busy.switching
    do:
      - at: 1s
        change:
          ammo: min(magazine - ammo, reserve)
          reserve: -min(magazine - ammo, reserve)
