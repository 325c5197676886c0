rowsmith_sources(sources)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(rowsmith-commands OBJECT ${sources})
target_link_libraries(rowsmith-commands PUBLIC rowsmith-core)
rowsmith_compile_by_folder(rowsmith-commands)

add_executable(rowsmith-cli main.cpp)
target_link_libraries(rowsmith-cli PRIVATE rowsmith-commands CLI11::CLI11)
