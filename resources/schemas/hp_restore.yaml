name: hp_restore
match: {file: "battle_data_release*", entry: 20}
row_size: 268
# Gibbed worked out this layout, for Gibbed.LetUsClingTogether.
fields:
  - {name: base.vit.unit, type: i16, offset: 0x00}
  - {name: base.vit.weapon, type: i16, offset: 0x02}
  - {name: base.vit.shield, type: i16, offset: 0x04}
  - {name: base.vit.head, type: i16, offset: 0x06}
  - {name: base.vit.body, type: i16, offset: 0x08}
  - {name: base.vit.arms, type: i16, offset: 0x0a}
  - {name: base.vit.legs, type: i16, offset: 0x0c}
  - {name: base.vit.jewellery, type: i16, offset: 0x0e}
  - {name: base.mnd.unit, type: i16, offset: 0x10}
  - {name: base.mnd.weapon, type: i16, offset: 0x12}
  - {name: base.mnd.shield, type: i16, offset: 0x14}
  - {name: base.mnd.head, type: i16, offset: 0x16}
  - {name: base.mnd.body, type: i16, offset: 0x18}
  - {name: base.mnd.arms, type: i16, offset: 0x1a}
  - {name: base.mnd.legs, type: i16, offset: 0x1c}
  - {name: base.mnd.jewellery, type: i16, offset: 0x1e}
  - {name: base.res.unit, type: i16, offset: 0x20}
  - {name: base.res.weapon, type: i16, offset: 0x22}
  - {name: base.res.shield, type: i16, offset: 0x24}
  - {name: base.res.head, type: i16, offset: 0x26}
  - {name: base.res.body, type: i16, offset: 0x28}
  - {name: base.res.arms, type: i16, offset: 0x2a}
  - {name: base.res.legs, type: i16, offset: 0x2c}
  - {name: base.res.jewellery, type: i16, offset: 0x2e}
  - {name: base.element_skill, type: i16, offset: 0x30, count: 8, doc: "Row 0 says which skill each column is for, as its id times 100"}
  - {name: base.race_skill, type: i16, offset: 0x40, count: 9, doc: "Row 0 says which skill each column is for, as its id times 100"}
  - {name: base.status, type: i16, offset: 0x52, count: 2, doc: "Row 0 says which status each column is for, as its id times 100"}
  - {name: bonus.status, type: i16, offset: 0x56, count: 2, doc: "Row 0 says which status each column is for, as its id times 100"}
  - {name: bonus.skill, type: i16, offset: 0x5a, count: 5, doc: "Row 0 says which skill each column is for, as its id times 100"}
  - {name: bonus.element_status_up, type: i16, offset: 0x64, count: 8, doc: "Row 0 says which status each column is for, as its id times 100"}
  - {name: bonus.element_status_down, type: i16, offset: 0x74, count: 8, doc: "Row 0 says which status each column is for, as its id times 100"}
  - {name: bonus.gear_element.weapon, type: i16, offset: 0x84, count: 8, doc: "In the order air, earth, lightning, water, fire, ice, light, dark"}
  - {name: bonus.gear_element.shield, type: i16, offset: 0x94, count: 8, doc: "In the order air, earth, lightning, water, fire, ice, light, dark"}
  - {name: bonus.gear_element.head, type: i16, offset: 0xa4, count: 8, doc: "In the order air, earth, lightning, water, fire, ice, light, dark"}
  - {name: bonus.gear_element.body, type: i16, offset: 0xb4, count: 8, doc: "In the order air, earth, lightning, water, fire, ice, light, dark"}
  - {name: bonus.gear_element.arms, type: i16, offset: 0xc4, count: 8, doc: "In the order air, earth, lightning, water, fire, ice, light, dark"}
  - {name: bonus.gear_element.legs, type: i16, offset: 0xd4, count: 8, doc: "In the order air, earth, lightning, water, fire, ice, light, dark"}
  - {name: bonus.gear_element.jewellery, type: i16, offset: 0xe4, count: 8, doc: "In the order air, earth, lightning, water, fire, ice, light, dark"}
  - {name: bonus.terrain_element, type: i16, offset: 0xf4, count: 8, doc: "In the order air, earth, lightning, water, fire, ice, light, dark"}
  - {name: bonus.magic_card, type: i16, offset: 0x104}
  - {name: weapon_element.strong, type: i16, offset: 0x106}
  - {name: weapon_element.neutral, type: i16, offset: 0x108}
  - {name: weapon_element.weak, type: i16, offset: 0x10a}
