# yaml-language-server: $schema=riposte.schema.json
# A game to start from. Lengths are metres, angles are degrees, and times carry a unit: 1.5s, 250ms, or 6t for ticks.
# As it grows, move parts into other files and list them under `include`.

actors:
  soldier:
    rig: humanoid # built in, with the zones head, body, arm, hand and leg
    attributes:
      health: {max: 100, regen: {amount: 10, every: 1s, delay: 4s}}
      speed: 5
    zones: {head: 2, leg: 0.75}
    slots:
      hands: {role: active, accepts: item.weapon}
    items: [pistol]

items:
  pistol:
    tags: item.weapon
    attributes:
      ammo: {max: 8}
    active: {abilities: [shoot, reload]}

effects:
  staggered:
    duration: 0.5s
    stacks: {limit: 1}
    modifiers: {speed: {percent: -40}}

abilities:
  shoot:
    input: primary
    cooldown: 0.25s
    cost: {ammo: 1}
    blocked_by: state.reloading
    do:
      - hitscan: {damage: 20, range: 40, spread: 0.5, on_hit: staggered}

  reload:
    input: reload
    auto: ammo == 0
    when: ammo < 8
    duration: 1.2s
    grants: state.reloading
    do:
      - {at: 1.2s, set: {ammo: 8}}

# Scenarios. `riposte test game.yaml` runs each in a new world.
tests:
  - name: a shot to the head deals double and staggers
    actors:
      a: {type: soldier, team: red}
      b: {type: soldier, team: blue, at: [0, 0, 5]}
    steps:
      - aim: {actor: a, at: b.head}
      - press: a.primary
      - wait: 1t
      - expect: {b.health: 60, b.speed: 3, a.ammo: 7}

  - name: the last round starts a reload
    actors: {a: soldier}
    steps:
      - set: {a.ammo: 1}
      - press: a.primary
      - wait: 1s
      - expect: {a.ammo: 0, a.running.reload: true}
      - wait: 0.5s
      - expect: {a.ammo: 8}
