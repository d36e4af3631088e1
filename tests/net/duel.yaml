# What the tests of multiplayer play with.
level:
  boxes:
    - {min: [-200, -1, -200], max: [200, 0, 200]}
    - {min: [-101, 0, -5], max: [-100.5, 3, 5]}

actors:
  recruit:
    rig: humanoid
    attributes:
      health: {max: 1000000}
      stamina: {max: 100, regen: {amount: 5, every: 0.2s, delay: 0.5s}}
      speed: 6
    mover: {gravity: 20}
    slots:
      hands: {role: active, count: 4, accepts: weapon, switch: draw}
      bag: {role: bag, count: 4}
    abilities: [jump, dash, guard, dodge, wave, signal]
  player:
    extends: recruit
    items: [rifle, pistol, sword, launcher, potion]
  duellist:
    extends: recruit
    lock_on: {radius: 0.5, distance: 3}
  bomber:
    extends: recruit
    abilities: [bomb, backstab]
  prospector:
    extends: recruit
    abilities: dig
  hoarder:
    extends: recruit
    slots: {bag: {count: 3000}}

items:
  rifle:
    tags: weapon
    attributes: {ammo: 100000}
    active: {abilities: rifle_shot}
  pistol:
    extends: rifle
    active: {abilities: pistol_shot}
  launcher:
    tags: weapon
    active: {abilities: rocket}
  sword:
    tags: weapon
    active: {combos: cuts}
  potion: {stack: 50}
  gem: {attributes: {carats: 1}}

loot:
  seam: {all_of: {item: gem}}

combos:
  cuts:
    buffer: 0.2s
    window: 0.5s
    moves:
      start: {primary: slash}
      slash: {primary: thrust}

effects:
  stun: {duration: 1s, grants: busy.stunned}
  winded:
    duration: 1s
    every: 0.25s
    modifiers: {speed: {percent: -30}}
    do: {change: {stamina: -1}}

abilities:
  rifle_shot:
    input: primary
    repeat: true
    cooldown: 0.07s
    cost: {ammo: 1}
    blocked_by: busy
    do: {hitscan: {damage: 10, range: 100}}
  pistol_shot:
    extends: rifle_shot
    cooldown: 0.5s
    do: {hitscan: {damage: 20, range: 100, spread: 2}}
  rocket:
    input: primary
    cooldown: 0.5s
    blocked_by: busy
    do: {projectile: {speed: 20, gravity: 2, lifetime: 2s}}
  bomb:
    input: primary
    do:
      projectile:
        speed: 20
        on_impact: {explode: {damage: 100, radius: 3, inner: 0.1, self_damage: true}}
  backstab:
    input: guard
    when: target.distance <= 2 and target.angle >= 135
    do: {cue: backstab}
  slash:
    duration: 0.4s
    blocked_by: busy
    do: {at: 0.2s, strike: {damage: 30, reach: 1.5, arc: 60}}
  thrust: {extends: slash}
  draw:
    duration: 0.6s
    grants: busy.switching
    blocked_by: busy
    do: {at: 0.5s, switch: pending}
  guard:
    input: guard
    duration: 0.1s
    do: {until: 0.1s, parry: {below: 100}}
  dodge:
    input: dodge
    duration: 0.1s
    invulnerable: true
  jump:
    input: jump
    buffer: 0.1s
    when: grounded
    do: {push: {up: 6}}
  dash:
    input: dash
    cooldown: 0.8s
    cost: {stamina: 30}
    do: [{push: {moving: 8}}, {apply: winded}]
  wave: {input: wave, do: {cue: wave}}
  dig: {input: wave, do: {give: {loot: seam}}}
  signal: {do: {cue: signal}}
