name: buff_card
match: {file: "battle_data_release*", entry: 83}
row_size: 6
# Gibbed worked out this layout, for Gibbed.LetUsClingTogether.
fields:
  - {name: effect, type: u16, offset: 0x00}
  - {name: unknown_0x02, type: u16, offset: 0x02}
  - {name: unknown_0x04, type: u16, offset: 0x04}
