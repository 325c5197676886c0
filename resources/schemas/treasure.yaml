name: treasure
match: {file: "battle_data_release*", entry: 44}
row_size: 24
