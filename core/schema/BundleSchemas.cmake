# Writes each of resources/schemas as a BundledSchema, so that finding one parses no YAML.
# A schema there starts with its name, and then has its match on one line.
file(GLOB schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/schemas/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${schemas})
set(entries "")
foreach(schema IN LISTS schemas)
    file(READ ${schema} text)
    if(NOT text MATCHES "^name: ([a-z0-9_]+)\nmatch: {(file: \"([a-z_]+)\\*\", entry: ([0-9]+)|magic: ([A-Z]+))}\n")
        message(FATAL_ERROR "${schema} must start with a name and a match, as its neighbours do")
    endif()
    string(APPEND entries
        "{\"${CMAKE_MATCH_1}\", \"${CMAKE_MATCH_3}\", \"${CMAKE_MATCH_4}\", \"${CMAKE_MATCH_5}\", R\"yaml(${text})yaml\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/bundled_schemas.inc CONTENT "@entries@" @ONLY)
