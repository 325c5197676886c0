name: class
match: {file: "battle_data_release*", entry: 14}
row_size: 208
