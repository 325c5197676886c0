cmake_minimum_required(VERSION 3.25)
project(Rowsmith VERSION 0.1.0 LANGUAGES CXX)

include(CTest)
include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(core)
if(NOT ROWSMITH_CORE_ONLY)
    add_subdirectory(ui)
    add_subdirectory(app/cli)
    add_subdirectory(app/gui)
endif()
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()

rowsmith_add_moc_target()
