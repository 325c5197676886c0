name: battle_stage
match: {file: "battle_data_release*", entry: 17}
row_size: 230
