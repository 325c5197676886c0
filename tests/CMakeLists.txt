# A precompiled header only serves targets with the same flags, so its owner and its users all call this.
# Tests spend their time in the core, so they are compiled for speed of building.
# Qt defines the two macros differently in each folder.
function(rowsmith_use_test_flags target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -O0 -fPIC -UQT_TESTCASE_BUILDDIR -UQT_TESTCASE_SOURCEDIR)
    endif()
endfunction()

file(GLOB support CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(rowsmith-test-support STATIC ${support})
rowsmith_use_test_flags(rowsmith-test-support)
set_source_files_properties(${support} PROPERTIES UNITY_GROUP support)
rowsmith_lint_by_folder(rowsmith-test-support)
configure_file(.clang-tidy .clang-tidy COPYONLY)
target_link_libraries(rowsmith-test-support PUBLIC rowsmith-core Qt6::Test PRIVATE rapidcheck)
target_compile_definitions(rowsmith-test-support PUBLIC ROWSMITH_SAMPLES="${PROJECT_SOURCE_DIR}/resources/samples")
target_precompile_headers(rowsmith-test-support PRIVATE ${ROWSMITH_CORE_HEADERS} <QTemporaryDir> <QTest>)

# rowsmith_add_test(source [library...] [PCH_FROM target])
# Builds one Qt Test, whose target and test are named after the file. PCH_FROM names the target whose precompiled
# header it uses; that target links the same libraries and calls rowsmith_use_test_flags.
function(rowsmith_add_test source)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" PCH_FROM "")
    if(NOT arg_PCH_FROM)
        set(arg_PCH_FROM rowsmith-test-support)
    endif()
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    rowsmith_use_test_flags(${name})
    target_link_libraries(${name} PRIVATE rowsmith-test-support ${arg_UNPARSED_ARGUMENTS})
    target_precompile_headers(${name} REUSE_FROM ${arg_PCH_FROM})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "QT_QPA_PLATFORM=offscreen;XDG_CONFIG_HOME=${PROJECT_BINARY_DIR}/tests/config/${name}")
endfunction()

file(GLOB tests CONFIGURE_DEPENDS core/*_test.cpp)
foreach(source IN LISTS tests)
    rowsmith_add_test(${source})
endforeach()

file(GLOB specimens CONFIGURE_DEPENDS core/specimens/*.cpp)
target_sources(contract_test PRIVATE ${specimens})
target_sources(mods_contract_test PRIVATE ${specimens})

if(ROWSMITH_FUZZ OR ROWSMITH_LINT)
    add_subdirectory(fuzz)
endif()
if(NOT ROWSMITH_CORE_ONLY)
    add_subdirectory(app)
    add_subdirectory(reference)
    add_subdirectory(ui)
    add_subdirectory(bench)
endif()
