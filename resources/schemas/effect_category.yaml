name: effect_category
match: {file: "battle_data_release*", entry: 59}
row_size: 12
