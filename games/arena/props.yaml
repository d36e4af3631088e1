# Pickups and the practice dummy. A pickup looks for somebody who needs it, serves the nearest, and pauses until it is back.

actors:
  health_pack: {effects: offer_health}
  ammo_box: {effects: offer_ammo}
  armor_plate: {effects: offer_armor}
  medkit_crate: {effects: offer_medkit}
  fury_orb: {effects: offer_fury}

  dummy:
    rig: humanoid
    attributes:
      health: {max: 500, regen: {amount: 500, delay: 3s}}
    zones: {head: 2, arm: 0.85, hand: 0.85, leg: 0.75}

effects:
  # A game hides a pickup between the start and the end of the cue.
  taken:
    values: {seconds: 15}
    duration: seconds * 1s
    grants: state.taken
    cue: taken

  offer:
    duration: forever
    every: 0.1s
    paused_by: state.taken

  offer_health:
    extends: offer
    do:
      - find:
          <<: &within_reach {radius: 1.3, who: everyone, limit: 1}
          where: target.health < target.max_health
          do:
            - heal: 50
            - &collected {cue: picked_up}
            - &gone {apply: taken, target: self}

  offer_ammo:
    extends: offer
    do:
      - find:
          <<: *within_reach
          where: target.reserve < target.max_reserve
          do:
            - change: {reserve: target.max_reserve / 2}
            - *collected
            - *gone

  offer_armor:
    extends: offer
    do:
      - find:
          <<: *within_reach
          where: target.armor < target.max_armor
          do:
            - change: {armor: 50}
            - *collected
            - *gone

  offer_medkit:
    extends: offer
    do:
      - find:
          <<: *within_reach
          where: has(target.fighter) and target.items.medkit < 3
          do:
            - give: medkit
            - *collected
            - *gone

  offer_fury:
    extends: offer
    do:
      - find:
          <<: *within_reach
          where: has(target.fighter)
          do:
            - apply: fury
            - *collected
            - {apply: {effect: taken, values: {seconds: 30}}, target: self}
