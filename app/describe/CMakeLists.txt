add_executable(rowsmith-describe main.cpp)
target_link_libraries(rowsmith-describe PRIVATE rowsmith-commands)
set_target_properties(rowsmith-describe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_custom_command(OUTPUT rowsmith-cli.1 rowsmith-cli.bash rowsmith-cli.zsh rowsmith-cli.fish
    COMMAND rowsmith-describe DEPENDS rowsmith-describe COMMENT "Writing the man page and the shells' completions")
add_custom_target(rowsmith-descriptions ALL DEPENDS rowsmith-cli.1)
