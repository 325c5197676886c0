name: armoury
match: {file: "outpost*", entry: 1}
row_size: 32
key: id
fields:
  - {name: id, type: u16}
  - {name: kind, type: u8, enum: kind}
  - {name: element, type: "bits[0:3]", enum: element}
  - {name: twoHanded, type: "bits[3:4]"}
  - {name: unique, type: "bits[4:5]", doc: Only one can be owned}
  - {name: attack, type: i16}
  - {name: price, type: u16}
  - {name: weight, type: f16}
  - {name: resist, type: i8, count: 4, doc: "Against air, earth, water and fire"}
  - {name: name, type: str_ofs64, offset: 16}
  - {name: icon, type: str_ofs64}
enums:
  kind: {0: dagger, 1: sword, 2: spear, 3: bow, 4: staff}
  element: {0: none, 1: air, 2: earth, 3: water, 4: fire}
