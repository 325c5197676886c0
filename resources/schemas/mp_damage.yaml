name: mp_damage
match: {file: "battle_data_release*", entry: 21}
row_size: 276
