include(${CMAKE_CURRENT_LIST_DIR}/CoreDependencies.cmake)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

if(NOT ROWSMITH_CORE_ONLY)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Widgets)
    find_package(CLI11 2.1 REQUIRED)
    include(${CMAKE_CURRENT_LIST_DIR}/SyntaxHighlighting.cmake)
endif()

if(BUILD_TESTING)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
    find_package(rapidcheck REQUIRED)
    find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
endif()
