name: map_block
match: {file: "battle_data_release*", entry: 24}
row_size: 34
