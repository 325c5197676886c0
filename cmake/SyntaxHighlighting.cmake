# Sets ROWSMITH_SYNTAX_HIGHLIGHTING to the system's KSyntaxHighlighting for Qt 6, or else to one built once from
# Debian's source package and shared by all presets.
find_package(KF6SyntaxHighlighting QUIET)
if(KF6SyntaxHighlighting_FOUND)
    set(ROWSMITH_SYNTAX_HIGHLIGHTING KF6::SyntaxHighlighting)
    return()
endif()

set(prefix ${PROJECT_SOURCE_DIR}/build/deps)
find_package(Qt6 6.4 REQUIRED COMPONENTS Network)
find_package(KF5SyntaxHighlighting QUIET PATHS ${prefix} NO_DEFAULT_PATH)
if(NOT KF5SyntaxHighlighting_FOUND)
    message(STATUS "Building KSyntaxHighlighting for Qt 6, once; this takes about a minute")
    execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/build-syntax-highlighting.sh ${prefix}
        RESULT_VARIABLE failure OUTPUT_VARIABLE log ERROR_VARIABLE log)
    if(failure)
        message(FATAL_ERROR "${log}\nKSyntaxHighlighting could not be built. Install it for Qt 6, or run ./dev build.")
    endif()
    find_package(KF5SyntaxHighlighting REQUIRED PATHS ${prefix} NO_DEFAULT_PATH)
endif()
set(ROWSMITH_SYNTAX_HIGHLIGHTING KF5::SyntaxHighlighting)
