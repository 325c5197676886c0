set(CMAKE_AUTOMOC ON)
rowsmith_sources(widgetSources)
set(modelSources ${widgetSources})
list(FILTER modelSources INCLUDE REGEX "/ui/models/[^/]+$")
list(REMOVE_ITEM widgetSources ${modelSources})

# A library of its own, so that it cannot come to use widgets.
add_library(rowsmith-models STATIC ${modelSources})
target_link_libraries(rowsmith-models PUBLIC rowsmith-core Qt6::Gui)
target_precompile_headers(rowsmith-models PRIVATE ${ROWSMITH_CORE_HEADERS} <QAbstractTableModel> <QUndoStack>)

add_library(rowsmith-ui STATIC ${widgetSources})
target_link_libraries(rowsmith-ui PUBLIC rowsmith-models Qt6::Widgets PRIVATE ${ROWSMITH_SYNTAX_HIGHLIGHTING})
target_precompile_headers(rowsmith-ui PRIVATE
    ${ROWSMITH_CORE_HEADERS} <QAction> <QApplication> <QBoxLayout> <QLabel> <QPainter> <QHeaderView> <QUndoStack> <QtEvents>)
qt_add_resources(rowsmith-ui resources PREFIX / BASE ../resources
    FILES ../resources/icons/rowsmith.svg ../resources/syntax/wildstar-markup.xml
          ../resources/syntax/rowsmith-patch.xml)
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ../docs/* ../resources/samples/*)
qt_add_resources(rowsmith-ui manual PREFIX / BASE .. FILES ${manual} ../README.md ../CHANGELOG.md ../LICENSE ../NOTICES.md)
rowsmith_compile_by_folder(rowsmith-models rowsmith-ui)
