rowsmith_add_test(mime_test.cpp)

add_test(NAME install_test COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/install_test.py
    ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
