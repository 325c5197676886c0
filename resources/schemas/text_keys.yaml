name: text_keys
match: {file: "battle_data_release*", entry: 35}
