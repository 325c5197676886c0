name: union
match: {file: "battle_data_release*", entry: 36}
row_size: 4
