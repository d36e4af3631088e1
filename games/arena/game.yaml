# The arena: soldiers and knights fight in two teams. `riposte run` plays it.
#
# Buttons: primary, secondary, reload, guard, jump, dash, use, next, previous, weapon_1, weapon_2 and weapon_3.
include: [fighters.yaml, props.yaml, level.yaml]

match:
  rounds: 1
  round_time: 120s
  score_limit: 25
  respawn: 3s
  on_spawn: spawn_shield
  teams:
    red:
      roster:
        - {type: soldier, name: Ada}
        - {type: soldier, name: Bruno}
        - {type: knight, name: Cleo}
        - {type: soldier, name: Dmitri}
        - {type: knight, name: Esme}
      spawns:
        - {at: [0, 0, -22], yaw: 0}
        - {at: [-9, 0, -22], yaw: 0}
        - {at: [9, 0, -22], yaw: 0}
        - {at: [-17, 0, -21], yaw: 20}
        - {at: [17, 0, -21], yaw: -20}
    blue:
      roster:
        - {type: soldier, name: Farid}
        - {type: soldier, name: Greta}
        - {type: knight, name: Hugo}
        - {type: soldier, name: Imani}
        - {type: knight, name: Jun}
      spawns:
        - {at: [0, 0, 22], yaw: 180}
        - {at: [9, 0, 22], yaw: 180}
        - {at: [-9, 0, 22], yaw: 180}
        - {at: [17, 0, 21], yaw: -160}
        - {at: [-17, 0, 21], yaw: 160}
  props:
    - {type: fury_orb, at: [0, 2, 0]}
    - {type: health_pack, at: [-14, 0, 0]}
    - {type: health_pack, at: [14, 0, 0]}
    - {type: ammo_box, at: [-7, 0, -13]}
    - {type: ammo_box, at: [7, 0, 13]}
    - {type: armor_plate, at: [-14, 0, 15]}
    - {type: armor_plate, at: [14, 0, -15]}
    - {type: medkit_crate, at: [-21.5, 4, 0]}
    - {type: medkit_crate, at: [21.5, 4, 0]}
    - {type: dummy, at: [22.5, 0, -22.5], yaw: -45}
    - {type: dummy, at: [-22.5, 0, 22.5], yaw: 135}
