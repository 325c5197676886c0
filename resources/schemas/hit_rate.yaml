name: hit_rate
match: {file: "battle_data_release*", entry: 18}
row_size: 252
