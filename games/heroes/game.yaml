# A hero shooter: charges, haste, an ultimate, beams, barriers, auras, burning ground, chain lightning and rockets.

rigs:
  barrier:
    hitboxes:
      - {name: pane, zone: body, box: {center: [0, 1.5, 0], size: [4, 3, 0.1]}}

actors:
  hero:
    rig: humanoid
    attributes:
      health: {max: 200}
      shield: {start: 0, max: 100}
      speed: 6
      haste: 0
      lifesteal: 0
      # With no `delay`, spending a charge leaves the clock of the next one alone.
      dashes: {max: 3, regen: {amount: 1, every: 3s}}
      ultimate: {start: 0, max: 100}
    absorb: shield
    abilities: [blaster, dash]
    triggers:
      dealt_damage:
        - {if: not has(hit.ultimate), change: {ultimate: event.amount / 2}}
        - heal: event.amount * lifesteal / 100

  medic:
    extends: hero
    abilities: [blaster, dash, healing_beam]
    effects: rally_aura

  guardian:
    extends: hero
    abilities: [blaster, dash, raise_barrier]
    resistances: {fire: 50}

  stormcaller:
    extends: hero
    abilities: [blaster, dash, chain_lightning, fire_bomb, thunderclap]

  rocketeer:
    extends: hero
    abilities: [blaster, dash, homing_rocket, railgun]

  # A shot passes through whatever it could not hurt, so this stops only those of enemies.
  barrier:
    rig: barrier
    attributes:
      health: {max: 100}

  burning_ground:
    effects: scorch

effects:
  rally_aura:
    duration: forever
    every: 0.25s
    immediate: true
    do:
      - find: {radius: 6, who: allies, do: rallied}

  # It outlasts the aura's period by a little, and two auras refresh one stack.
  rallied:
    duration: 0.3s
    stacks: {limit: 1}
    modifiers: {speed: {percent: 25}}

  scorch:
    duration: forever
    every: 0.5s
    do:
      - find:
          radius: 2
          do:
            - damage: {amount: 10, type: fire}

abilities:
  blaster:
    input: primary
    repeat: true
    cooldown: 0.25s
    do:
      - hitscan: {damage: 20, range: 50}

  dash:
    input: dash
    cost: {dashes: 1}
    do:
      - push: {moving: 12}

  healing_beam:
    input: secondary
    while: held and (elapsed == 0s or (target.alive and target.distance <= 12 and target.in_sight))
    cue: beam
    do:
      - find: {radius: 10, arc: 40, who: allies, where: not target.is_self, limit: 1, keep: true}
      - {at: 0.2s, every: 0.2s, heal: 10, target: target}

  raise_barrier:
    input: secondary
    cooldown: 10s * 100 / (100 + haste)
    do:
      - spawn: {actor: barrier, ahead: 2, lifetime: 8s}

  chain_lightning:
    input: secondary
    cooldown: 6s * 100 / (100 + haste)
    do:
      - find: &jump
          radius: 8
          limit: 1
          once: true
          keep: true
          do:
            - damage: {amount: 30, type: shock}
      - {at: 0.25s, until: 1s, every: 0.25s, target: target, find: *jump}

  fire_bomb:
    input: grenade
    cooldown: 8s * 100 / (100 + haste)
    do:
      - projectile:
          speed: 15
          gravity: 10
          radius: 0.1
          on_impact:
            - spawn: {actor: burning_ground, lifetime: 3s}

  thunderclap:
    input: ultimate
    cost: {ultimate: 100}
    do:
      - explode: {damage: 120, type: shock, tags: ultimate, radius: 10, falloff: 0}

  homing_rocket:
    input: secondary
    cooldown: 4s * 100 / (100 + haste)
    do:
      - find: {radius: 40, arc: 120, limit: 1, keep: true}
      - projectile:
          speed: 15
          homing: 180
          radius: 0.1
          on_impact:
            - explode:
                damage: 60
                radius: 3
                inner: 1
                on_hit:
                  - push: {away: 8, up: 2}

  # Charges for as long as the button is held, up to a second, and fires through everybody when it is let go.
  railgun:
    input: grenade
    while: held
    duration: 1s
    modifiers: {speed: {percent: -50}}
    on_end:
      - if: not cancelled
        hitscan:
          damage: 20 + 80 * elapsed / 1s
          contact:
            - {if: not hit.wall, outcome: pass, damage: 0.5}
