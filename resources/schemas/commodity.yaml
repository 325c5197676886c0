name: commodity
match: {file: "battle_data_release*", entry: 13}
row_size: 56
# Gibbed worked out this layout, for Gibbed.LetUsClingTogether.
fields:
  - {name: unknown_0x00, type: u16, offset: 0x00}
  - {name: category, type: u8, offset: 0x02, ref: item_category}
  - {name: use.effect, type: u16, offset: 0x04, ref: effect}
  - {name: use.charges, type: u8, offset: 0x06}
  - {name: price, type: u16, offset: 0x08}
  - {name: description_text, type: u16, offset: 0x0a, doc: Add 2463 for the row of battle_text}
  - {name: unique, type: bool8, offset: 0x0c, doc: The party may own just one}
  - {name: key_item, type: bool8, offset: 0x0d, doc: Stays with the party for good}
  - {name: can_be_thrown, type: bool8, offset: 0x0f}
  - {name: ai_may_throw, type: bool8, offset: 0x10}
  - {name: ai_never_uses, type: bool8, offset: 0x11}
  - {name: limited_reach, type: bool8, offset: 0x12, doc: "Reaches up and down as far as row 32 of item_category says, instead of 32 each way"}
  - {name: sort_order, type: u16, offset: 0x14}
  - {name: icon, type: u16, offset: 0x16}
  - {name: icon_palette, type: u8, offset: 0x18}
  - {name: icon_background, type: u8, offset: 0x19}
  - {name: icon_foreground, type: u8, offset: 0x1a}
  - {name: ai_cost, type: u8, offset: 0x1b}
  - {name: craft.recipe, type: u16, offset: 0x1e}
  - {name: craft.material, type: u16, offset: 0x20, count: 4}
  - {name: craft.base_chance, type: u8, offset: 0x28, doc: Reborn ignores it}
  - {name: craft.chance_stat, type: u8, offset: 0x29, enum: stat, doc: Reborn ignores it}
  - {name: name_text, type: u16, offset: 0x2a, doc: Add 2463 for the row of battle_text}
  - {name: charm.kind, type: u8, offset: 0x2c, enum: charm}
  - {name: charm.value, type: u16, offset: 0x2e, doc: "For a stat or an element charm, a number from the enum of that name"}
  - {name: found_flag, type: u16, offset: 0x30, doc: The flag that records having found it}
  - {name: unknown_0x32, type: u16, offset: 0x32, doc: Perhaps a row of battle_stage}
  - {name: resale.shop, type: u8, offset: 0x34, doc: Percentage of the price that a shop pays}
  - {name: resale.elsewhere, type: u8, offset: 0x35, doc: "Percentage of the price paid away from a shop, or for a surplus"}
enums:
  charm: {0: none, 1: level, 2: experience, 3: stat, 4: element}
  stat: {0: hp, 1: mp, 2: str, 3: vit, 4: dex, 5: agi, 6: avd, 7: int, 8: mnd, 9: res, 10: luk, 11: loyalty}
  element: {0: none, 1: air, 2: earth, 3: lightning, 4: water, 5: fire, 6: ice, 7: light, 8: dark}
