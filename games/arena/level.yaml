# A walled yard, 48 m square. Turned half round, it looks the same, so neither side has the better of it.
level:
  boxes:
    - {min: [-25, -1, -25], max: [25, 0, 25], surface: sand}
    - {min: [-25, 0, -25], max: [25, 7, -24], surface: stone}
    - {min: [-25, 0, 24], max: [25, 7, 25], surface: stone}
    - {min: [-25, 0, -24], max: [-24, 7, 24], surface: stone}
    - {min: [24, 0, -24], max: [25, 7, 24], surface: stone}

    # The stage in the middle, with a ramp toward each team and steps on its flanks.
    - {min: [-5, 0, -5], max: [5, 2, 5], surface: stone}
    - {center: [0, 0.0513, 7.6838], size: [4, 2, 6.3246], rotation: [18.435, 0, 0], surface: stone}
    - {center: [0, 0.0513, -7.6838], size: [4, 2, 6.3246], rotation: [-18.435, 0, 0], surface: stone}
    - {min: [5, 0, -1.5], max: [5.7, 1.665, 1.5], surface: stone}
    - {min: [5.7, 0, -1.5], max: [6.4, 1.332, 1.5], surface: stone}
    - {min: [6.4, 0, -1.5], max: [7.1, 0.999, 1.5], surface: stone}
    - {min: [7.1, 0, -1.5], max: [7.8, 0.666, 1.5], surface: stone}
    - {min: [7.8, 0, -1.5], max: [8.5, 0.333, 1.5], surface: stone}
    - {min: [-5.7, 0, -1.5], max: [-5, 1.665, 1.5], surface: stone}
    - {min: [-6.4, 0, -1.5], max: [-5.7, 1.332, 1.5], surface: stone}
    - {min: [-7.1, 0, -1.5], max: [-6.4, 0.999, 1.5], surface: stone}
    - {min: [-7.8, 0, -1.5], max: [-7.1, 0.666, 1.5], surface: stone}
    - {min: [-8.5, 0, -1.5], max: [-7.8, 0.333, 1.5], surface: stone}
    - {min: [2.8, 2, 2.8], max: [4.2, 5, 4.2], surface: metal}
    - {min: [-4.2, 2, -4.2], max: [-2.8, 5, -2.8], surface: metal}

    # A balcony on each flank, high enough that jumping off it hurts.
    - {min: [19, 0, -6], max: [24, 4, 6], surface: stone}
    - {center: [22.25, 0.1204, 10.8165], size: [3.5, 4, 11.7047], rotation: [19.983, 0, 0], surface: metal}
    - {min: [-24, 0, -6], max: [-19, 4, 6], surface: stone}
    - {center: [-22.25, 0.1204, -10.8165], size: [3.5, 4, 11.7047], rotation: [-19.983, 0, 0], surface: metal}

    # Walls that screen the spawn points.
    - {min: [-3.5, 0, -18.5], max: [3.5, 3, -17.8], surface: stone}
    - {min: [-3.5, 0, 17.8], max: [3.5, 3, 18.5], surface: stone}
    - {min: [-15, 0, -17.5], max: [-8, 3, -16.8], surface: stone}
    - {min: [8, 0, 16.8], max: [15, 3, 17.5], surface: stone}
    - {min: [7, 0, -18.5], max: [11, 3, -17.8], surface: stone}
    - {min: [-11, 0, 17.8], max: [-7, 3, 18.5], surface: stone}
    - {min: [-19, 0, 10], max: [-15.5, 3, 10.7], surface: stone}
    - {min: [15.5, 0, -10.7], max: [19, 3, -10], surface: stone}

    # Cover: blocks to hide behind, and crates to shoot over or jump on.
    - {center: [12, 1.5, -8], size: [3, 3, 3], rotation: [0, 30, 0], surface: metal}
    - {center: [-12, 1.5, 8], size: [3, 3, 3], rotation: [0, 30, 0], surface: metal}
    - {center: [-13, 1.5, -6], size: [4, 3, 1], rotation: [0, -20, 0], surface: stone}
    - {center: [13, 1.5, 6], size: [4, 3, 1], rotation: [0, -20, 0], surface: stone}
    - {center: [6, 0.55, -12], size: [2.4, 1.1, 1.2], surface: wood}
    - {center: [-6, 0.55, 12], size: [2.4, 1.1, 1.2], surface: wood}
    - {center: [-9.5, 0.55, -11], size: [1.4, 1.1, 1.4], rotation: [0, 15, 0], surface: wood}
    - {center: [9.5, 0.55, 11], size: [1.4, 1.1, 1.4], rotation: [0, 15, 0], surface: wood}
