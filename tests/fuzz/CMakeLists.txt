rowsmith_sources(sources)
add_executable(rowsmith-fuzz ${sources} ${specimens})
set_target_properties(rowsmith-fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
rowsmith_use_test_flags(rowsmith-fuzz)
rowsmith_compile_by_folder(rowsmith-fuzz)
target_link_libraries(rowsmith-fuzz PRIVATE rowsmith-test-support)
target_precompile_headers(rowsmith-fuzz REUSE_FROM rowsmith-test-support)
target_link_options(rowsmith-fuzz PRIVATE -fsanitize=fuzzer)
target_compile_options(rowsmith-core PRIVATE -fsanitize=fuzzer-no-link)

# As a test, each target makes a short seeded pass. `./dev fuzz` runs the same tests for longer.
foreach(target tbl ltex nfmap xlce header ntf pack text yaml sheet patch import)
    add_test(NAME fuzz_${target}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh $<TARGET_FILE:rowsmith-fuzz> ${target} ${PROJECT_BINARY_DIR}/fuzz)
    set_tests_properties(fuzz_${target} PROPERTIES
        ENVIRONMENT XDG_CONFIG_HOME=${PROJECT_BINARY_DIR}/tests/config/fuzz)
endforeach()
