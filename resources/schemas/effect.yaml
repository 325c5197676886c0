name: effect
match: {file: "battle_data_release*", entry: 16}
row_size: 180
