if(NOT TARGET tdrscope)
    return()
endif()
find_package(Qt6 REQUIRED COMPONENTS Test)

add_library(tdrscope_window_driver STATIC driver.cpp)
target_link_libraries(tdrscope_window_driver PUBLIC tdrscope_window Qt6::Test)

add_executable(window_test
    window_test.cpp

    chart_test.cpp
    check_page_test.cpp
    files_test.cpp

    explain_page_test.cpp

    watch_page_test.cpp

    cuda_examples_test.cpp
    kernel_page_test.cpp
    timings_page_test.cpp
)
target_link_libraries(window_test PRIVATE tdrscope_window_driver GTest::gtest)
target_compile_definitions(window_test PRIVATE EXAMPLES="${PROJECT_SOURCE_DIR}/examples/")
add_dependencies(window_test tdrscope tdrscope-worker)
target_precompile_headers(window_test PRIVATE "${PROJECT_SOURCE_DIR}/app/window/precompiled.h" <gtest/gtest.h>)
if(TARGET opencl_client)
    add_dependencies(window_test opencl_client tdrscope-inject)
endif()

add_executable(watch_window_bench watch_window_bench.cpp)
target_link_libraries(watch_window_bench PRIVATE tdrscope_window_driver)

# Where there is an Xvfb, the tests get a display of their own, as small as the smallest that we support.
find_program(XVFB_RUN xvfb-run)
if(XVFB_RUN)
    set(launcher env QT_QPA_PLATFORM=xcb "${XVFB_RUN}" --auto-servernum "--server-args=-screen 0 1366x768x24")
endif()
add_test(NAME window COMMAND ${launcher} $<TARGET_FILE:window_test>)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_executable(window_bench window_bench.cpp)
    target_link_libraries(window_bench PRIVATE tdrscope_window_driver)
    add_dependencies(window_bench tdrscope-cli tdrscope-worker)
endif()
