name: entry_unit_1
match: {file: "entry_unit_*", entry: 1}
row_size: 8
doc: The sprite of each unit in entry 0, which must have as many rows
header:
  row_count: {offset: 0, type: u32}
  row_offset: 16
  padding: {align: 16, at_least: 16}
fields:
  - {name: sprite_set, type: u32}
  - {name: sprite_file, type: u32}
