name: effect_usability
match: {file: "battle_data_release*", entry: 51}
row_size: 64
