cmake_minimum_required(VERSION 3.25)
project(Rowsmith VERSION 0.1.0 LANGUAGES CXX)

include(CTest)
include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(core)
add_subdirectory(app/cli)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
