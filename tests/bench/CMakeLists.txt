add_executable(rowsmith-window-bench EXCLUDE_FROM_ALL 
    action_works.cpp bench_window.cpp bench_window.h target_works.cpp window_clock.cpp window_clock.h)
target_link_libraries(rowsmith-window-bench PRIVATE rowsmith-ui)

add_executable(rowsmith-folder-bench EXCLUDE_FROM_ALL folder_bench.cpp)
target_link_libraries(rowsmith-folder-bench PRIVATE rowsmith-core)
