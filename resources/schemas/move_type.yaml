name: move_type
match: {file: "battle_data_release*", entry: 33}
row_size: 6
