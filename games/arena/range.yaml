# The practice range: dummies at 5, 10, 20 and 35 m, and a sparring partner who cuts at whoever stands before it.
include: [fighters.yaml, props.yaml]

actors:
  sparring_partner:
    extends: dummy
    abilities: practice_cut

abilities:
  practice_cut:
    extends: slash
    values: {force: 10}
    auto: true
    cooldown: 2s
    rate: 0.5

match:
  respawn: 1s
  teams:
    red:
      spawns:
        - {at: [0, 0, 0], yaw: 0}
  props:
    - {type: dummy, at: [0, 0, 5], yaw: 180}
    - {type: dummy, at: [3, 0, 10], yaw: 180}
    - {type: dummy, at: [-3, 0, 20], yaw: 180}
    - {type: dummy, at: [2, 0, 35], yaw: 180}
    - {type: sparring_partner, at: [-7, 0, 4], yaw: 90}
    - {type: ammo_box, at: [3, 0, -2]}
    - {type: armor_plate, at: [6, 0, -2]}
    - {type: fury_orb, at: [-3, 0, -2]}

level:
  boxes:
    - {min: [-11, -1, -7], max: [11, 0, 41], surface: sand}
    - {min: [-11, 0, -7], max: [11, 4, -6], surface: stone}
    - {min: [-11, 0, 40], max: [11, 6, 41], surface: stone}
    - {min: [-11, 0, -6], max: [-10, 4, 40], surface: stone}
    - {min: [10, 0, -6], max: [11, 4, 40], surface: stone}
    - {min: [5, 0, 14], max: [7, 1.2, 16], surface: wood}
    - {min: [-8, 0, 26], max: [-5, 2.4, 26.3], surface: metal}
