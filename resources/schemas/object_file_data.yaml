name: object_file_data
match: {file: "battle_data_release*", entry: 74}
