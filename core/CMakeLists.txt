rowsmith_sources(sources)
add_library(rowsmith-core STATIC ${sources})
set_target_properties(rowsmith-core PROPERTIES EXPORT_NAME core)
target_compile_features(rowsmith-core PUBLIC cxx_std_20)
target_include_directories(rowsmith-core PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/rowsmith>)
target_include_directories(rowsmith-core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(rowsmith-core PUBLIC Qt6::Core fmt::fmt Threads::Threads
    PRIVATE PNG::PNG yaml-cpp tomlplusplus::tomlplusplus SQLite::SQLite3 simdjson::simdjson Rowsmith::csv)
include(schema/BundleSchemas.cmake)
target_include_directories(rowsmith-core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
if(NOT MSVC)
    # GCC 12 vectorises almost nothing at -O2.
    target_compile_options(rowsmith-core PRIVATE $<$<CONFIG:Release>:-O3>)
endif()
target_precompile_headers(rowsmith-core PRIVATE ${ROWSMITH_CORE_HEADERS})
rowsmith_compile_by_folder(rowsmith-core)
