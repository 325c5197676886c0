name: skill
match: {file: "battle_data_release*", entry: 25}
row_size: 102
