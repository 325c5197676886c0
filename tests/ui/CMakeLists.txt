file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
if(ROWSMITH_CORE_ONLY)
    # Under the sanitizers, the window is built for two tests only, and as quickly as it can be.
    set(tests saving_test.cpp walk_test.cpp)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Widgets)
    include(${PROJECT_SOURCE_DIR}/cmake/SyntaxHighlighting.cmake)
    add_subdirectory(${PROJECT_SOURCE_DIR}/ui ${PROJECT_BINARY_DIR}/ui)
    target_compile_options(rowsmith-models PRIVATE -O0)
    target_compile_options(rowsmith-ui PRIVATE -O0)
endif()

add_library(rowsmith-test-driver STATIC driver.cpp driver.h)
rowsmith_use_test_flags(rowsmith-test-driver)
target_link_libraries(rowsmith-test-driver PUBLIC rowsmith-ui rowsmith-test-support)
target_precompile_headers(rowsmith-test-driver PRIVATE
    ${ROWSMITH_CORE_HEADERS} <QApplication> <QMainWindow> <QMessageBox> <QHeaderView> <QTemporaryDir> <QTest>)

foreach(source IN LISTS tests)
    rowsmith_add_test(${source} rowsmith-test-driver PCH_FROM rowsmith-test-driver)
endforeach()

# Qt reads the scale once, at start.
if(TARGET panes_test)
    add_test(NAME panes_test_at_175_percent COMMAND panes_test clickHitsItsByte byteIsPaintedWhereItIsClicked)
    set_tests_properties(panes_test_at_175_percent
        PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;QT_SCALE_FACTOR=1.75")
endif()
