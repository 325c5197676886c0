name: tarot_card
match: {file: "battle_data_release*", entry: 40}
row_size: 58
# Gibbed worked out this layout, for Gibbed.LetUsClingTogether.
fields:
  - {name: item, type: u16, offset: 0x02, doc: Seems to have no effect in Reborn}
  - {name: effect_a, type: u16, offset: 0x04, ref: effect}
  - {name: effect_b, type: u8, offset: 0x06, ref: effect}
  - {name: effect_c, type: u8, offset: 0x07, ref: effect}
  - {name: effect_d, type: u8, offset: 0x08, ref: effect}
  - {name: stat.hp, type: u8, offset: 0x09, count: 3}
  - {name: stat.mp, type: u8, offset: 0x0c, count: 3}
  - {name: stat.str, type: u8, offset: 0x0f, count: 3}
  - {name: stat.vit, type: u8, offset: 0x12, count: 3}
  - {name: stat.dex, type: u8, offset: 0x15, count: 3}
  - {name: stat.agi, type: u8, offset: 0x18, count: 3}
  - {name: stat.avd, type: u8, offset: 0x1b, count: 3}
  - {name: stat.int, type: u8, offset: 0x1e, count: 3}
  - {name: stat.mnd, type: u8, offset: 0x21, count: 3}
  - {name: stat.res, type: u8, offset: 0x24, count: 3}
  - {name: element.vyce, type: u8, offset: 0x27, count: 3}
  - {name: element.catiua, type: u8, offset: 0x2a, count: 3}
  - {name: element.donnalto, type: u8, offset: 0x2d, count: 3}
  - {name: element.sara, type: u8, offset: 0x30, count: 3}
  - {name: element.voltare, type: u8, offset: 0x33, count: 3}
  - {name: element.felicia, type: u8, offset: 0x36, count: 3}
