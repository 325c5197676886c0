option(ROWSMITH_CORE_ONLY "Build only the core library and its tests" OFF)
option(ROWSMITH_FUZZ "Instrument the core for libFuzzer, and build the fuzzers" OFF)
option(ROWSMITH_WALK "With ROWSMITH_CORE_ONLY, also build the window for the random walk" OFF)
option(ROWSMITH_THREADS "Build the tests for ThreadSanitizer" OFF)
option(ROWSMITH_LINT "Configure for clang-tidy" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_definitions(ROWSMITH_VERSION="${PROJECT_VERSION}")
if(NOT MSVC)
    # Designated initialisers leave out the fields whose default is wanted.
    add_compile_options(-Wall -Wextra -Wconversion -Werror -Wno-missing-field-initializers)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    add_compile_options(-Wsign-conversion)
    if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # GCC 12 reports overlaps inside std::string that cannot happen (its bug 105329).
        add_compile_options(-Wno-restrict)
    endif()
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    # clang reports a deprecated call inside libstdc++ 12's stable_sort. GCC still checks our own.
    add_compile_options(-Wno-deprecated-declarations)
endif()

# Every .cpp and .h under the current folder, so that a new file needs no build change.
function(rowsmith_sources variable)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Compilers and clang-tidy spend their time in library headers, so they take each folder as one unit.
# Names in a folder's anonymous namespaces must therefore differ.
function(rowsmith_compile_by_folder)
    set_target_properties(${ARGV} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# `moc` makes the generated files that sources include, so that clang-tidy needs no full build.
function(rowsmith_add_moc_target)
    add_custom_target(moc)
    set(folders ${PROJECT_SOURCE_DIR})
    while(folders)
        list(POP_FRONT folders folder)
        get_directory_property(below DIRECTORY ${folder} SUBDIRECTORIES)
        get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
        list(APPEND folders ${below})
        foreach(target IN LISTS targets)
            get_target_property(usesMoc ${target} AUTOMOC)
            get_target_property(type ${target} TYPE)
            if(usesMoc AND type STREQUAL "EXECUTABLE")
                set_target_properties(${target} PROPERTIES AUTOGEN_ORIGIN_DEPENDS OFF)
                add_dependencies(moc ${target}_autogen)
            endif()
        endforeach()
    endwhile()
endfunction()

set(ROWSMITH_CORE_HEADERS
    <QByteArray> <QList> <QString> <fmt/format.h>
    <algorithm> <filesystem> <functional> <future> <memory> <optional> <span> <string> <variant> <vector>)
