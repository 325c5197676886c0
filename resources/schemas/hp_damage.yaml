name: hp_damage
match: {file: "battle_data_release*", entry: 19}
row_size: 260
# Gibbed worked out this layout, for Gibbed.LetUsClingTogether.
fields:
  - {name: base.attack, type: i16, offset: 0x00}
  - {name: base.defence, type: i16, offset: 0x02}
  - {name: base.weapon_element.strong, type: i16, offset: 0x04}
  - {name: base.weapon_element.neutral, type: i16, offset: 0x06}
  - {name: base.weapon_element.weak, type: i16, offset: 0x08}
  - {name: base.factor, type: i16, offset: 0x0a}
  - {name: base.str, type: i16, offset: 0x0c}
  - {name: base.vit, type: i16, offset: 0x0e}
  - {name: base.dex, type: i16, offset: 0x10}
  - {name: base.int, type: i16, offset: 0x12}
  - {name: base.mnd, type: i16, offset: 0x14}
  - {name: base.res, type: i16, offset: 0x16}
  - {name: base.skill_category, type: i16, offset: 0x18, count: 22, doc: "Row 0 says which category each column is for, as its id times 100"}
  - {name: bonus.petrified, type: i16, offset: 0x44}
  - {name: bonus.petrified_up, type: i16, offset: 0x46}
  - {name: bonus.petrified_down, type: i16, offset: 0x48}
  - {name: bonus.status, type: i16, offset: 0x4a, count: 9, doc: "Row 0 says which status each column is for, as its id times 100"}
  - {name: bonus.status_up, type: i16, offset: 0x5c, count: 8}
  - {name: bonus.status_down, type: i16, offset: 0x6c, count: 8}
  - {name: bonus.skill, type: i16, offset: 0x7c, count: 16, doc: "Row 0 says which skill each column is for, as its id times 100"}
  - {name: bonus.weapon_attack, type: i16, offset: 0x9c, count: 3, doc: "In the order crushing, slashing, piercing"}
  - {name: bonus.weapon_defence, type: i16, offset: 0xa2, count: 3, doc: "In the order crushing, slashing, piercing"}
  - {name: bonus.race_attack, type: i16, offset: 0xa8, count: 9, doc: "In the order human, beast, reptile, dragon, divine, umbra, faerie, phantom, golem"}
  - {name: bonus.race_defence, type: i16, offset: 0xba, count: 9, doc: "In the order human, beast, reptile, dragon, divine, umbra, faerie, phantom, golem"}
  - {name: bonus.element_attack, type: i16, offset: 0xcc, count: 8, doc: "In the order air, earth, lightning, water, fire, ice, light, dark"}
  - {name: bonus.element_defence, type: i16, offset: 0xdc, count: 8, doc: "In the order air, earth, lightning, water, fire, ice, light, dark"}
  - {name: bonus.unit_element.strong, type: i16, offset: 0xec}
  - {name: bonus.unit_element.neutral, type: i16, offset: 0xee}
  - {name: bonus.unit_element.weak, type: i16, offset: 0xf0}
  - {name: bonus.terrain_element, type: i16, offset: 0xf2, count: 8, doc: "In the order air, earth, lightning, water, fire, ice, light, dark"}
  - {name: bonus.missing_hp, type: i16, offset: 0x102, doc: Grows with the share of HP that is gone}
