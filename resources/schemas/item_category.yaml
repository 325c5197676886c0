name: item_category
match: {file: "battle_data_release*", entry: 41}
row_size: 10
# Gibbed worked out this layout, for Gibbed.LetUsClingTogether.
fields:
  - {name: melee_attack, type: bool8, offset: 0x00}
  - {name: ranged_attack, type: bool8, offset: 0x01}
  - {name: melee_weapon, type: bool8, offset: 0x02}
  - {name: ranged_weapon, type: bool8, offset: 0x03}
  - {name: parries_melee, type: bool8, offset: 0x04}
  - {name: parries_ranged, type: bool8, offset: 0x05}
  - {name: guards_melee, type: bool8, offset: 0x06}
  - {name: reach_up, type: u8, offset: 0x07}
  - {name: reach_down, type: u8, offset: 0x08}
