# What the stress rows play with. Nobody has so little health as to die.
include: ../games/arena/fighters.yaml

rigs:
  giant:
    hitboxes:
      - {name: trunk, capsule: {from: [0, 300, 0], to: [0, 900, 0], radius: 200}}

actors:
  gunner:
    rig: humanoid
    attributes: {health: {max: 100000000}, speed: 6}
    abilities: [shoot, lob, scan, chop]
  giant: {extends: gunner, rig: giant}
  chaser: {extends: gunner, lock_on: {radius: 1, distance: 4}}

effects:
  bleed: {duration: 1s, every: 0.25s, do: {damage: 1}}
  haste: {duration: 1s, grants: state.quick, modifiers: {speed: {add: 0.01}}}

abilities:
  shoot: {input: primary, repeat: true, cooldown: 0.1s, do: {hitscan: {damage: 1, range: 50}}}
  lob: {input: secondary, do: {projectile: {speed: 10, gravity: 1, lifetime: 0.4s, damage: 1}}}
  scan: {input: use, repeat: true, cooldown: 0.1s, do: {find: {radius: 6, limit: 3, do: {damage: 1}}}}
  chop: {input: jump, duration: 0.2s, do: {at: 0s, until: 0.1s, strike: {damage: 1, reach: 2}}}
