# The knight's sword: a chain of three cuts, a heavy blow that ends it at any point, and a guard.

items:
  sword:
    tags: item.weapon.blade
    active: {combos: sword, abilities: guard}

combos:
  sword:
    buffer: 0.25s
    window: 0.4s
    moves:
      start: {primary: slash, secondary: cleave}
      slash: {primary: backslash, secondary: cleave}
      backslash: {primary: thrust, secondary: finisher}

effects:
  flinch: {duration: 0.2s, stacks: {limit: 1}, modifiers: {speed: {percent: -50}}, clip: flinch}
  stagger: {extends: flinch, duration: 0.7s, grants: state.busy.hit}

abilities:
  slash:
    values: {force: 30}
    duration: 0.45s
    clip: swing_left
    grants: state.busy.attacking
    blocked_by: state.busy
    cancelled_by: state.busy.hit
    do:
      - {at: 0.05s, push: {forward: 2}}
      - at: 0.18s
        until: 0.26s
        strike:
          damage: force
          type: blade
          reach: 2
          arc: 110
          parry_cost: 20
          on_hit: flinch
          on_parry:
            - {apply: stagger, target: source}
  backslash: {extends: slash, values: {force: 35}, clip: swing_right}
  thrust: {extends: slash, values: {force: 50}, clip: thrust}

  # Too heavy to parry.
  cleave:
    extends: slash
    values: {force: 60}
    duration: 0.85s
    clip: swing_down
    cost: {stamina: 25}
    do:
      - {at: 0.25s, push: {forward: 5}}
      - at: 0.42s
        until: 0.5s
        strike:
          damage: force
          type: blade
          reach: 2.2
          arc: 140
          on_hit:
            - apply: stagger
            - push: {away: 5}
      - {at: 0.45s, cue: {name: camera_shake, amount: 0.4, radius: 4}}
  finisher: {extends: cleave, values: {force: 85}}

  # Raised just in time, it parries a cut. Held, it takes most of whatever comes from the front, for stamina.
  guard:
    input: guard
    while: held or elapsed < 0.25s
    clip: block
    grants: state.busy.guarding
    blocked_by: state.busy
    cancelled_by: state.busy.hit
    modifiers: {speed: {percent: -25}}
    do:
      - until: 0.25s
        parry: {pool: stamina, needs: 10, below: 55}
      - at: 0.25s
        block: {reduce: 70, arc: 140, pool: stamina, cost: amount / 2}
