name: arms
match: {file: "battle_data_release*", entry: 11}
row_size: 152
# Gibbed worked out this layout, for Gibbed.LetUsClingTogether.
fields:
  - {name: unknown_0x00, type: u16, offset: 0x00}
  - {name: category, type: u8, offset: 0x02, ref: item_category}
  - {name: targets.units, type: bool8, offset: 0x03}
  - {name: targets.tiles, type: bool8, offset: 0x04}
  - {name: targets.obstacles, type: bool8, offset: 0x05}
  - {name: targets.shadows, type: bool8, offset: 0x06}
  - {name: range.max, type: u8, offset: 0x07}
  - {name: range.min, type: u8, offset: 0x08}
  - {name: range.spread, type: u8, offset: 0x09}
  - {name: range.kind, type: u8, offset: 0x0a}
  - {name: arcs, type: bool8, offset: 0x0c, doc: A shot flies in a curve}
  - {name: two_handed, type: bool8, offset: 0x0d}
  - {name: never_auto_equipped, type: bool8, offset: 0x0e}
  - {name: wearer_gender, type: u8, offset: 0x0f, enum: gender}
  - {name: overshoots_range, type: bool8, offset: 0x10}
  - {name: hit_formula, type: u8, offset: 0x11, ref: hit_rate}
  - {name: damage_formula, type: u8, offset: 0x12, ref: hp_damage}
  - {name: on_hit.kind, type: u8, offset: 0x13}
  - {name: on_hit.effect, type: u8, offset: 0x14, ref: effect}
  - {name: on_hit.chance, type: u8, offset: 0x15}
  - {name: on_hit.amount_kind, type: u8, offset: 0x16}
  - {name: on_hit.amount, type: u8, offset: 0x17}
  - {name: recovery_time, type: u8, offset: 0x18}
  - {name: attack, type: u8, offset: 0x19}
  - {name: defence, type: u8, offset: 0x1a}
  - {name: bonus.hp, type: i8, offset: 0x1b}
  - {name: bonus.mp, type: i8, offset: 0x1c}
  - {name: bonus.str, type: i8, offset: 0x1d}
  - {name: bonus.vit, type: i8, offset: 0x1e}
  - {name: bonus.dex, type: i8, offset: 0x1f}
  - {name: bonus.agi, type: i8, offset: 0x20}
  - {name: bonus.avd, type: i8, offset: 0x21}
  - {name: bonus.int, type: i8, offset: 0x22}
  - {name: bonus.mnd, type: i8, offset: 0x23}
  - {name: bonus.res, type: i8, offset: 0x24}
  - {name: bonus.luk, type: i8, offset: 0x25}
  - {name: weight, type: i8, offset: 0x26}
  - {name: damage.kind, type: u8, offset: 0x27, enum: damage}
  - {name: damage.bonus, type: u8, offset: 0x28}
  - {name: damage.resist, type: i8, offset: 0x29, count: 3, doc: "In the order crushing, slashing, piercing"}
  - {name: damage.to_obstacles, type: u8, offset: 0x2c}
  - {name: damage.extra_to_undead, type: bool8, offset: 0x2d}
  - {name: race.kind, type: u8, offset: 0x2e, enum: race}
  - {name: race.bonus, type: u8, offset: 0x2f}
  - {name: race.resist, type: i8, offset: 0x30, count: 9, doc: "In the order human, beast, reptile, dragon, divine, umbra, faerie, phantom, golem"}
  - {name: element.kind, type: u8, offset: 0x39, enum: element}
  - {name: element.bonus, type: u8, offset: 0x3a}
  - {name: element.resist, type: i8, offset: 0x3b, count: 8, doc: "In the order air, earth, lightning, water, fire, ice, light, dark"}
  - {name: use.effect, type: u16, offset: 0x44, ref: effect}
  - {name: use.charges, type: u8, offset: 0x46}
  - {name: skill_bonus.skill, type: u16, offset: 0x4c, ref: skill}
  - {name: skill_bonus.ranks, type: u8, offset: 0x4e}
  - {name: unique, type: bool8, offset: 0x50, doc: The party may own just one}
  - {name: key_item, type: bool8, offset: 0x51, doc: Stays with the party for good}
  - {name: class_sets, type: u64, offset: 0x58, show: bits, doc: A bit for each set of classes that may equip it}
  - {name: min_level, type: u8, offset: 0x60}
  - {name: arc_flags, type: u8, offset: 0x61, doc: Read when arcs is true}
  - {name: description_text, type: u16, offset: 0x62, ref: battle_text}
  - {name: price, type: u16, offset: 0x64}
  - {name: animation, type: u8, offset: 0x66, ref: arms_animation}
  - {name: hit_effect, type: u8, offset: 0x67, ref: hit_effect}
  - {name: projectile_speed, type: u8, offset: 0x68, doc: In tenths}
  - {name: drop_chance, type: u8, offset: 0x69, doc: "Out of 255, when equipped"}
  - {name: sort_order, type: u16, offset: 0x6a}
  - {name: image, type: u16, offset: 0x6c}
  - {name: projectile_image, type: u16, offset: 0x6e}
  - {name: icon, type: u16, offset: 0x70}
  - {name: image_palette, type: u8, offset: 0x72}
  - {name: icon_palette, type: u8, offset: 0x73}
  - {name: icon_background, type: u8, offset: 0x74}
  - {name: icon_foreground, type: u8, offset: 0x75}
  - {name: ai_cost, type: u8, offset: 0x76}
  - {name: item_set, type: u8, offset: 0x77}
  - {name: craft.recipe, type: u16, offset: 0x78}
  - {name: craft.material, type: u16, offset: 0x7a, count: 4}
  - {name: craft.base_chance, type: u8, offset: 0x82, doc: Reborn ignores it}
  - {name: craft.chance_stat, type: u8, offset: 0x83, enum: stat, doc: Reborn ignores it}
  - {name: spell_range_bonus, type: u8, offset: 0x84}
  - {name: name_text, type: u16, offset: 0x86, ref: battle_text}
  - {name: granted_skill, type: u16, offset: 0x88, ref: skill}
  - {name: movement, type: u8, offset: 0x8a, ref: move_type}
  - {name: skipped_by_level_sync, type: bool8, offset: 0x8b}
  - {name: knockback, type: u16, offset: 0x8c}
  - {name: level_sync_category, type: u8, offset: 0x8e}
  - {name: found_flag, type: u16, offset: 0x90, doc: The flag that records having found it}
  - {name: resale.shop, type: u8, offset: 0x92, doc: Percentage of the price that a shop pays}
  - {name: resale.elsewhere, type: u8, offset: 0x93, doc: "Percentage of the price paid away from a shop, or for a surplus"}
enums:
  gender: {0: any, 1: male, 2: female}
  damage: {0: none, 1: crushing, 2: slashing, 3: piercing}
  race: {0: none, 1: human, 2: beast, 3: reptile, 4: dragon, 5: divine, 6: umbra, 7: faerie, 8: phantom, 9: golem}
  element: {0: none, 1: air, 2: earth, 3: lightning, 4: water, 5: fire, 6: ice, 7: light, 8: dark}
  stat: {0: hp, 1: mp, 2: str, 3: vit, 4: dex, 5: agi, 6: avd, 7: int, 8: mnd, 9: res, 10: luk, 11: loyalty}
