rowsmith_add_test(cli_test.cpp)
add_dependencies(cli_test rowsmith-cli)
set_source_files_properties(cli_test.cpp PROPERTIES COMPILE_DEFINITIONS ROWSMITH_CLI="$<TARGET_FILE:rowsmith-cli>")

rowsmith_add_test(schema_command_test.cpp)
add_dependencies(schema_command_test rowsmith-cli)
set_source_files_properties(schema_command_test.cpp
    PROPERTIES COMPILE_DEFINITIONS ROWSMITH_CLI="$<TARGET_FILE:rowsmith-cli>")

rowsmith_add_test(bulk_commands_test.cpp)
add_dependencies(bulk_commands_test rowsmith-cli)
set_source_files_properties(bulk_commands_test.cpp
    PROPERTIES COMPILE_DEFINITIONS ROWSMITH_CLI="$<TARGET_FILE:rowsmith-cli>")

rowsmith_add_test(folder_commands_test.cpp)
add_dependencies(folder_commands_test rowsmith-cli)
set_source_files_properties(folder_commands_test.cpp
    PROPERTIES COMPILE_DEFINITIONS ROWSMITH_CLI="$<TARGET_FILE:rowsmith-cli>")

add_test(NAME mods_command_test
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/mods_command_test.py $<TARGET_FILE:rowsmith-cli>)
set_tests_properties(mods_command_test PROPERTIES
    ENVIRONMENT "XDG_CONFIG_HOME=${PROJECT_BINARY_DIR}/tests/config/mods_command_test"
    ENVIRONMENT_MODIFICATION XDG_DATA_HOME=set:${PROJECT_BINARY_DIR}/tests/data)

add_test(NAME restore_command_test
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/restore_command_test.py $<TARGET_FILE:rowsmith-cli>)

foreach(name limits_test hostile_text_test)
    add_test(NAME ${name}
        COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}.py $<TARGET_FILE:rowsmith-cli>)
endforeach()
