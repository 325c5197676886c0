# The command line cannot add or remove rows, so the script makes its edits through this program.
add_executable(rowsmith-apply-edits apply_edits.cpp)
set_target_properties(rowsmith-apply-edits PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(rowsmith-apply-edits PRIVATE rowsmith-core)

add_test(NAME reference_test
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/reference_test.py
        ${PROJECT_SOURCE_DIR}/../shared $<TARGET_FILE:rowsmith-cli> $<TARGET_FILE:rowsmith-apply-edits>)
set_tests_properties(reference_test PROPERTIES
    SKIP_RETURN_CODE 77
    ENVIRONMENT "XDG_CONFIG_HOME=${PROJECT_BINARY_DIR}/tests/config/reference_test"
    ENVIRONMENT_MODIFICATION XDG_DATA_HOME=set:${PROJECT_BINARY_DIR}/tests/data)

add_executable(rowsmith-measure-guess measure_guess.cpp)
set_target_properties(rowsmith-measure-guess PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(rowsmith-measure-guess PRIVATE rowsmith-core)

add_test(NAME exchange_test
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/exchange_test.py
        ${PROJECT_SOURCE_DIR}/../shared $<TARGET_FILE:rowsmith-cli>)
set_tests_properties(exchange_test PROPERTIES
    SKIP_RETURN_CODE 77
    ENVIRONMENT "XDG_CONFIG_HOME=${PROJECT_BINARY_DIR}/tests/config/exchange_test"
    ENVIRONMENT_MODIFICATION XDG_DATA_HOME=set:${PROJECT_BINARY_DIR}/tests/data)

add_test(NAME reference_pack_test
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/pack_test.py
        ${PROJECT_SOURCE_DIR}/../shared $<TARGET_FILE:workbench_test>)
set_tests_properties(reference_pack_test PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT QT_QPA_PLATFORM=offscreen)
