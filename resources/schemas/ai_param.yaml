name: ai_param
match: {file: "battle_data_release*", entry: 27}
row_size: 98
