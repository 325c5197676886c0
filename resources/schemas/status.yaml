name: status
match: {file: "battle_data_release*", entry: 26}
row_size: 126
