add_executable(rowsmith WIN32 main.cpp)
target_link_libraries(rowsmith PRIVATE rowsmith-ui)
