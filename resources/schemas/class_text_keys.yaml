name: class_text_keys
match: {file: "battle_data_release*", entry: 15}
row_size: 40
doc: An xlce with four zeros for its magic. It seems to hold strings, but which bytes point at them is not known
