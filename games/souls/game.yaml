# A duel in the manner of the Souls games. Poise, guarding, ripostes and bleeding are all rules, with no code.

actors:
  knight:
    rig: humanoid
    attributes:
      max_health: 1000
      health: {max: max_health}
      stamina: {max: 100, regen: {amount: 4, every: 0.1s, delay: 1s}}
      max_poise: 50
      poise: {max: max_poise, regen: {amount: max_poise, every: 1s, delay: 3s}}
      poise_taken: 1
      bleed: {start: 0, max: 100, regen: {amount: -10, every: 1s, delay: 3s}}
      speed: 4
      time_scale: 1
    zones: {head: 1.25}
    lock_on: {radius: 1.5, distance: 5, height: 1}
    slots:
      hand: {role: active, accepts: item.weapon}
      off_hand: {role: equipment, accepts: item.shield}
    items: [longsword, kite_shield]
    abilities: [roll]
    incoming:
      # A strike's `impact` wears poise down. Whoever is reeling, or has just recovered, loses none: no stun-lock.
      - name: poise
        stage: absorb
        if: hit.impact > 0 and not hit.blocked and not has(state.stunned) and not has(state.steady)
        change: {poise: -hit.impact * poise_taken}
        do:
          - {if: poise <= 0, apply: staggered}
    triggers:
      was_parried:
        - apply: exposed
      dealt_damage:
        - {if: event.strike, apply: hit_stop}
        - {if: event.strike, apply: hit_stop, target: event.target}

  samurai:
    extends: knight
    items: [katana]

items:
  longsword:
    tags: item.weapon
    active:
      # Of the abilities on one button the first that can start does, and the combo comes last.
      abilities: [riposte, backstab, rolling_cut, charge]
      combos: [light]

  katana:
    extends: longsword
    active:
      triggers:
        dealt_damage:
          - {if: event.strike and not event.blocked, apply: wound, target: event.target}

  kite_shield:
    tags: item.shield
    attributes: {absorption: 0.9, stability: 0.6}
    equipped: {abilities: [guard, parry]}

effects:
  hit_stop:
    duration: 4f
    stacks: {limit: 1}
    modifiers: {time_scale: {multiply: 0}}

  staggered:
    duration: 0.6s
    grants: state.stunned
    blocked_by: state.stunned
    modifiers: {speed: {multiply: 0}}
    clip: flinch
    do:
      - set: {poise: max_poise}
    triggers:
      removed:
        - apply: steady

  steady: {duration: 1.5s, grants: state.steady}

  # After being parried, or a guard break.
  exposed: {extends: staggered, tags: opening, duration: 2s, grants: state.stunned.open}

  wound:
    do:
      - change: {bleed: 35}
      - {if: bleed >= 100, damage: {amount: max_health * 0.15 + 100, type: blood}}
      - {if: bleed >= 100, set: {bleed: 0}}

abilities:
  cut:
    values: {power: 100, force: 20}
    cost: {stamina: 15}
    duration: 0.5s
    clip: swing_left
    grants: state.busy.attacking
    blocked_by: [state.busy, state.stunned]
    cancelled_by: state.stunned
    do:
      - {at: 0.1s, until: 0.25s, strike: {damage: power, blade: blade, values: {impact: force}, hit_clip: flinch}}
  back_cut: {extends: cut, clip: swing_right}
  stab: {extends: cut, clip: thrust, values: {power: 130, force: 25}}

  rolling_cut:
    extends: cut
    input: primary
    requires: state.busy.rolling
    blocked_by: [state.busy.attacking, state.stunned]
    cancels: evasion

  charge:
    input: secondary
    cost: {stamina: 30}
    while: held
    duration: 1s
    clip: raise
    grants: state.busy.charging
    blocked_by: [state.busy, state.stunned]
    cancelled_by: state.stunned
    on_end:
      - start: {ability: heavy, values: {charged: elapsed}}

  heavy:
    values: {charged: 0}
    duration: 0.5s
    rate: 0.5
    clip: swing_down
    grants: state.busy.attacking
    blocked_by: state.stunned
    cancelled_by: state.stunned
    do:
      - {at: 0s, until: 0.25s, modifiers: {poise_taken: {multiply: 0.25}}} # hyper-armour
      - at: 0.2s
        until: 0.25s
        strike: {damage: 150 + 150 * charged, reach: 1.5, arc: 60, values: {impact: 30 + 30 * charged}}

  backstab:
    values: {power: 300}
    input: primary
    when: lock.enemy and lock.distance <= 1.5 and lock.angle >= 135
    cost: {stamina: 15}
    duration: 0.5s
    rate: 0.5
    clip: thrust
    invulnerable: true
    grants: state.busy.attacking
    blocked_by: [state.busy, state.stunned]
    do:
      - at: 0.2s
        strike:
          damage: power
          reach: 1.5
          targets: locked
          tags: unstoppable
          on_hit: [{dispel: opening}]

  riposte:
    extends: backstab
    values: {power: 400}
    when: has(lock.state.stunned.open) and lock.distance <= 1.5 and lock.angle <= 60

  roll:
    tags: evasion
    input: dodge
    buffer: 0.2s
    cost: {stamina: 20}
    duration: 0.6s
    clip: roll
    grants: state.busy.rolling
    blocked_by: [state.busy, state.stunned]
    cancelled_by: state.stunned
    do:
      - push: {moving: 7}
      - {at: 0.1s, until: 0.4s, invulnerable: true}

  guard:
    input: guard
    repeat: true
    while: held
    clip: block
    grants: state.busy.guarding
    blocked_by: [state.busy, state.stunned]
    cancelled_by: state.stunned
    modifiers: {speed: {percent: -50}}
    incoming:
      - stage: defend
        if: hit.strike and hit.angle <= 80 and not has(hit.unstoppable)
        outcome: blocked
        amount: amount * (1 - absorption)
        change: {stamina: -amount * (1 - stability)}
        do:
          - {if: stamina <= 0, apply: exposed} # guard break

  parry:
    input: parry
    cost: {stamina: 10}
    duration: 0.7s
    clip: block
    grants: state.busy.parrying
    blocked_by: [state.busy, state.stunned]
    cancelled_by: state.stunned
    do:
      - {at: 0.05s, until: 0.25s, parry: {arc: 120, if: not has(hit.unstoppable)}}

combos:
  light:
    buffer: 0.25s
    window: 0.3s
    moves:
      start: {primary: cut}
      cut: {primary: back_cut}
      back_cut: {primary: stab}
