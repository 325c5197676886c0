name: param
match: {file: "battle_data_release*", entry: 52}
row_size: 4
# Gibbed worked out this layout, for Gibbed.LetUsClingTogether.
fields:
  - {name: value, type: i32, offset: 0x00}
