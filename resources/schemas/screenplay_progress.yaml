name: screenplay_progress
match: {magic: PGRS}
row_size: 44
# Gibbed worked out this layout, for Gibbed.LetUsClingTogether.
fields:
  - {name: stage, type: u16, offset: 0x00}
  - {name: map, type: u16, offset: 0x02}
  - {name: scene, type: u16, offset: 0x04}
  - {name: invocation, type: u16, offset: 0x06}
  - {name: task, type: u16, offset: 0x08}
  - {name: next_scene, type: u16, offset: 0x0a}
  - {name: extra_task, type: u16, offset: 0x0c}
  - {name: unknown_0x0e, type: u16, offset: 0x0e}
  - {name: battle_stage, type: u16, offset: 0x10}
  - {name: event_entry, type: u16, offset: 0x14}
  - {name: condition.value, type: u16, offset: 0x16}
  - {name: condition.operator, type: u8, offset: 0x18}
  - {name: condition.kind, type: u8, offset: 0x19, enum: condition}
  - {name: condition.flag_label, type: u16, offset: 0x1a}
  - {name: weather, type: u8, offset: 0x1d}
  - {name: flags, type: u8, offset: 0x1e, flags: progress}
  - {name: menu.task, type: u8, offset: 0x1f, enum: menu_task}
  - {name: menu.argument, type: u16, offset: 0x20, count: 2}
  - {name: then, type: u8, offset: 0x24, enum: destination}
  - {name: music.event, type: u8, offset: 0x26}
  - {name: music.battle, type: u8, offset: 0x27}
  - {name: music.opening_control, type: u8, offset: 0x28}
  - {name: music.ending_control, type: u8, offset: 0x29}
enums:
  condition: {0: none, 1: selection, 2: global_flag, 3: local_flag, 4: invocation}
  menu_task: {0: none, 1: add_guest, 2: recruit_guest, 3: recruit_unit, 4: remove_guest, 5: message, 8: enter_name, 9: second_message, 11: set_chapter, 14: kill_guest}
  destination: {0: none, 1: world_map, 2: mini_map}
  progress: {0: ends_warren_report, 7: new_entry}
