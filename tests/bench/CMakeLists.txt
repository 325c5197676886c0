add_executable(rowsmith-window-bench EXCLUDE_FROM_ALL window_bench.cpp window_clock.cpp window_clock.h)
target_link_libraries(rowsmith-window-bench PRIVATE rowsmith-ui)
