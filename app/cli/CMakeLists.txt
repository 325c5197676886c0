rowsmith_sources(sources)
add_executable(rowsmith-cli ${sources})
target_link_libraries(rowsmith-cli PRIVATE rowsmith-core CLI11::CLI11)
rowsmith_lint_by_folder(rowsmith-cli)
