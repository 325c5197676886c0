name: unit_template
match: {file: "battle_data_release*", entry: 23}
row_size: 84
