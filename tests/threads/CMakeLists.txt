# For ThreadSanitizer, whose preset builds only the target `threads`.
rowsmith_add_test(threads_test.cpp)
add_executable(race_canary race_canary.cpp)
set_target_properties(race_canary PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(race_canary PRIVATE rowsmith-test-support)
add_test(NAME race_canary COMMAND race_canary)
set_tests_properties(race_canary PROPERTIES PASS_REGULAR_EXPRESSION "ThreadSanitizer: data race")

add_custom_target(threads DEPENDS threads_test race_canary workspace_test)
