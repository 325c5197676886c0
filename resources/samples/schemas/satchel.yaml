name: satchel
key: id
fields:
  - {name: id, type: u32}
  - {name: name}
  - {name: grade}
  - {name: level, type: u8}
  - {name: stackSize}
  - {name: weight}
  - {name: price}
  - {name: tradable}
