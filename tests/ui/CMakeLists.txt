add_library(rowsmith-test-driver STATIC driver.cpp driver.h)
rowsmith_use_test_flags(rowsmith-test-driver)
target_link_libraries(rowsmith-test-driver PUBLIC rowsmith-ui rowsmith-test-support)
target_precompile_headers(rowsmith-test-driver PRIVATE
    ${ROWSMITH_CORE_HEADERS} <QApplication> <QMainWindow> <QMessageBox> <QHeaderView> <QTemporaryDir> <QTest>)

file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
foreach(source IN LISTS tests)
    rowsmith_add_test(${source} rowsmith-test-driver PCH_FROM rowsmith-test-driver)
endforeach()

# Qt reads the scale once, at start.
add_test(NAME panes_test_at_175_percent COMMAND panes_test clickHitsItsByte byteIsPaintedWhereItIsClicked)
set_tests_properties(panes_test_at_175_percent PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;QT_SCALE_FACTOR=1.75")
