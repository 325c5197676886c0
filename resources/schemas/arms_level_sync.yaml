name: arms_level_sync
match: {file: "battle_data_release*", entry: 80}
row_size: 9
# Gibbed worked out this layout, for Gibbed.LetUsClingTogether.
fields:
  - {name: str, type: u8, offset: 0x00}
  - {name: vit, type: u8, offset: 0x01}
  - {name: dex, type: u8, offset: 0x02}
  - {name: agi, type: u8, offset: 0x03}
  - {name: avd, type: u8, offset: 0x04}
  - {name: int, type: u8, offset: 0x05}
  - {name: mnd, type: u8, offset: 0x06}
  - {name: res, type: u8, offset: 0x07}
  - {name: luk, type: u8, offset: 0x08}
