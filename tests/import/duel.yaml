# A headshot and a sword sweep on an imported character in mid-animation. fighter.yaml is what
#   riposte import fighter.glb -o fighter.yaml --clip bow --clip swing
# makes of the generated puppet. Half way through its bow, its head is 1.41 m up and 0.52 m ahead of its feet.
include: fighter.yaml

actors:
  fighter:
    rig: fighter
    attributes:
      health: {max: 100}
    zones: {head: 3}
    abilities: [bow, shoot, cut]

abilities:
  bow: {input: greet, duration: 2s, clip: bow}
  shoot:
    input: primary
    do:
      - hitscan: {damage: 10, range: 20}
  cut:
    input: secondary
    duration: 0.4s
    clip: swing
    do:
      - {at: 0s, until: 0.4s, strike: {damage: 20, blade: blade}}

tests:
  - name: a shot passes in front of a character that stands upright
    actors: &range
      a: {type: fighter, at: [6, 0, 0.52], yaw: -90}
      b: {type: fighter, drive: pose}
    steps:
      - aim: {actor: a, at: [0, 1.41, 0.52]}
      - press: a.primary
      - wait: 1t
      - expect: {b.health: 100}

  - name: the same shot is a headshot in the middle of a bow
    actors: *range
    steps:
      - press: b.greet
      - wait: 1s
      - aim: {actor: a, at: [0, 1.41, 0.52]}
      - press: a.primary
      - wait: 1t
      - expect: {b.clip: bow, b.health: 70, events.damage.head: 1}

  - name: a sword sweep falls short of a character that stands upright
    actors: &ring
      a: {type: fighter, drive: pose}
      b: {type: fighter, at: [0, 0, 1.52], yaw: 180, drive: pose}
    steps:
      - press: a.secondary
      - wait: 0.5s
      - expect: {b.health: 100}

  - name: the same sweep meets the head once in the middle of a bow
    actors: *ring
    steps:
      - press: b.greet
      - wait: 0.8s
      - press: a.secondary
      - wait: 0.5s
      - expect: {b.clip: bow, b.health: 40, events.damage: 1, events.damage.head: 1}
