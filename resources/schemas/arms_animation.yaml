name: arms_animation
match: {file: "battle_data_release*", entry: 12}
row_size: 9
# Gibbed worked out this layout, for Gibbed.LetUsClingTogether.
fields:
  - {name: unknown_0x00, type: u8, offset: 0x00, count: 3}
  - {name: unknown_0x03, type: u8, offset: 0x03, count: 3}
  - {name: unknown_0x06, type: u8, offset: 0x06, count: 3}
