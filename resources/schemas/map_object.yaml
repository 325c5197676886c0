name: map_object
match: {file: "battle_data_release*", entry: 38}
row_size: 30
