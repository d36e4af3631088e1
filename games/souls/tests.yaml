include: game.yaml

tests:
  - name: the light chain is three cuts, paid in stamina
    actors: &duel
      a: knight
      b: {type: knight, at: [0, 0, 1.2], yaw: 180}
    steps:
      - press: a.primary
      - wait: 0.5s
      - press: a.primary
      - wait: 0.6s
      - press: a.primary
      - wait: 0.6s
      - expect: {b.health: 670, a.stamina: 55, events.damage: 3}

  - name: poise lets a swing go on through a hit
    actors: *duel
    steps:
      - press: a.primary
      - wait: 3t
      - press: b.primary
      - wait: 1s
      - expect: {a.health: 900, b.health: 900, b.poise: 30, b.events.effect_started.staggered: 0}

  - name: broken poise staggers, cancels the swing and starts over
    actors: *duel
    steps:
      - set: {b.poise: 20}
      - press: a.primary
      - wait: 5t
      - press: b.primary
      - wait: 0.3s
      - expect: {b.has.state.stunned: true, b.running.cut: false, b.poise: 50}
      - wait: 1s
      - expect: {a.health: 1000, b.has.state.stunned: false}

  - name: poise comes back after three quiet seconds
    actors: *duel
    steps:
      - press: a.primary
      - wait: 3s
      - expect: {b.poise: 30}
      - wait: 0.3s
      - expect: {b.poise: 50}

  - name: hyper-armour carries a heavy through a hit that would stagger
    actors: *duel
    steps:
      - set: {b.poise: 20}
      - press: b.secondary
      - wait: 2t
      - press: a.primary
      - wait: 1s
      - expect: {b.health: 900, b.poise: 15, a.health: [845, 850]}

  - name: hyper-armour is over once the heavy has landed
    actors: *duel
    steps:
      - set: {b.poise: 20}
      - press: b.secondary
      - wait: 0.7s
      - press: a.primary
      - wait: 0.3s
      - expect: {b.has.state.stunned: true, b.running.heavy: false}

  - name: nobody is staggered twice in a row
    actors: *duel
    steps:
      - set: {b.poise: 1}
      - press: a.primary
      - wait: 0.5s
      - set: {b.poise: 1}
      - press: a.primary
      - wait: 0.6s
      - press: a.primary
      - wait: 0.4s
      - expect: {b.health: 670, b.poise: 1, b.events.effect_started.staggered: 1, b.ready.roll: true}
      - wait: 1s
      - press: a.primary
      - wait: 0.3s
      - expect: {b.events.effect_started.staggered: 2}

  - name: a roll passes through a cut
    actors: *duel
    steps:
      - press: a.primary
      - press: b.dodge
      - wait: 1s
      - expect: {b.health: 1000, b.stamina: [80, 84], events.immune: 1}

  - name: a roll is open to hits before and after its invulnerable frames
    actors: *duel
    steps:
      - press: b.dodge
      - wait: 5t
      - damage: {target: b, amount: 1}
      - wait: 1t
      - damage: {target: b, amount: 10}
      - wait: 17t
      - damage: {target: b, amount: 10}
      - wait: 2t
      - damage: {target: b, amount: 100}
      - expect: {b.health: 899}

  - name: cancelling a roll ends its invulnerable frames
    actors: *duel
    steps:
      - press: b.dodge
      - wait: 0.2s
      - damage: {target: b, amount: 10}
      - press: b.primary
      - wait: 1t
      - expect: {b.running.roll: false, b.running.rolling_cut: true, b.health: 1000}
      - damage: {target: b, amount: 10}
      - expect: {b.health: 990}

  - name: a roll goes the way that its user walks
    actors:
      a: {type: knight, drive: all}
    steps:
      - walk: {actor: a, right: 1}
      - press: a.dodge
      - wait: 1t
      - walk: {actor: a}
      - wait: 0.3s
      - expect: {a.clip: roll}
      - wait: 1s
      - expect: {a.position.x: [-2.2, -1.9], a.position.z: 0, a.clip: idle}

  - name: a shield trades damage for stamina, and spares poise
    actors: *duel
    steps:
      - hold: b.guard
      - press: a.primary
      - wait: 0.5s
      - expect: {b.health: 990, b.stamina: 60, b.poise: 50, events.block: 1, b.running.guard: true}

  - name: a shield does not cover the back
    actors:
      a: knight
      b: {type: knight, at: [0, 0, 1.2], yaw: 70}
    steps:
      - hold: b.guard
      - press: a.primary
      - wait: 0.5s
      - expect: {b.health: 900, b.stamina: 100, events.block: 0}

  - name: a guard breaks when stamina runs out, which opens a riposte
    actors: *duel
    steps:
      - set: {b.stamina: 40}
      - hold: b.guard
      - press: a.primary
      - wait: 1s
      - expect: {b.health: 990, b.has.state.stunned.open: true, b.running.guard: false}
      - press: a.primary
      - wait: 0.5s
      - expect: {b.health: 590}

  - name: a timed parry opens one riposte
    actors: *duel
    steps:
      - press: a.primary
      - press: b.parry
      - wait: 0.8s
      - expect: {b.health: 1000, events.parry: 1, a.has.state.stunned.open: true, a.running.cut: false}
      - press: b.primary
      - wait: 0.5s
      - expect: {b.running.riposte: true, a.health: 600, a.has.state.stunned: false}

  - name: a parry that is too early is hit
    actors: *duel
    steps:
      - press: b.parry
      - wait: 0.2s
      - press: a.primary
      - wait: 0.5s
      - expect: {b.health: 900, events.parry: 0}

  - name: a parry that is too late is hit
    actors: *duel
    steps:
      - press: a.primary
      - wait: 0.15s
      - press: b.parry
      - wait: 0.5s
      - expect: {b.health: 900, events.parry: 0}

  - name: a parry needs the attacker in front
    actors:
      a: knight
      b: {type: knight, at: [0, 0, 1.2], yaw: 90}
    steps:
      - press: a.primary
      - press: b.parry
      - wait: 0.5s
      - expect: {b.health: 900, events.parry: 0}

  - name: the opening closes
    actors: *duel
    steps:
      - apply: {effect: exposed, target: b}
      - wait: 2s
      - press: a.primary
      - wait: 0.5s
      - expect: {b.health: 900}

  - name: a light attack from close behind is a backstab
    actors:
      a: knight
      b: {type: knight, at: [0, 0, 1.2]}
    steps:
      - hold: b.guard
      - press: a.primary
      - wait: 0.2s
      - damage: {target: a, amount: 50}
      - wait: 1s
      - expect: {b.health: 700, a.health: 1000}

  - name: a heavy grows with its charge
    actors: *duel
    steps:
      - hold: a.secondary
      - wait: 0.5s
      - expect: {a.running.charge: true, b.health: 1000}
      - release: a.secondary
      - wait: 1s
      - expect: {b.health: 775, b.poise: 5}

  - name: a full charge lets go by itself, and staggers
    actors: *duel
    steps:
      - hold: a.secondary
      - wait: 1.5s
      - expect: {b.health: 700, b.has.state.stunned: true}

  - name: a stagger loses the charge
    actors: *duel
    steps:
      - hold: a.secondary
      - wait: 0.5s
      - apply: {effect: staggered, target: a}
      - wait: 2s
      - expect: {b.health: 1000}

  - name: a hit stops both fighters for four frames
    actors: *duel
    steps:
      - press: a.primary
      - wait: 0.2s
      - expect: {b.health: 900, a.time_scale: 0, b.time_scale: 0}
      - wait: 21t
      - expect: {a.time_scale: 1, a.running.cut: true}
      - wait: 1t
      - expect: {a.running.cut: false}

  - name: a miss stops nobody
    actors:
      a: knight
    steps:
      - press: a.primary
      - wait: 0.5s
      - expect: {a.running.cut: false, a.stamina: 85}

  - name: bleed builds up, and bursts for 15% of maximum health plus 100
    actors: &cuts
      a: samurai
      b: {type: knight, at: [0, 0, 1.2], yaw: 180}
    steps:
      - press: a.primary
      - wait: 0.5s
      - press: a.primary
      - wait: 0.6s
      - expect: {b.bleed: 70, b.health: 800}
      - press: a.primary
      - wait: 0.6s
      - expect: {b.bleed: 0, b.health: 420}

  - name: the burst follows maximum health, and its kill is the swordsman's
    actors: *cuts
    steps:
      - set: {b.max_health: 2000, b.health: 500, b.bleed: 70}
      - press: a.primary
      - wait: 0.5s
      - expect: {b.alive: false, a.kills: 1}

  - name: bleed fades
    actors: *cuts
    steps:
      - press: a.primary
      - wait: 4.5s
      - expect: {b.bleed: 15}

  - name: a blocked cut draws no blood
    actors: *cuts
    steps:
      - hold: b.guard
      - press: a.primary
      - wait: 0.5s
      - expect: {b.bleed: 0, b.health: 990}
