cmake_minimum_required(VERSION 4.4)
project(tdrscope VERSION 0.1.3 DESCRIPTION "Finds a GPU's watchdog limit and the launch size that stays under it"
        LANGUAGES CXX)

option(TDRSCOPE_WINDOW "Build the window, when Qt has Widgets and Charts" ON)
option(TDRSCOPE_TESTS "Build the tests and benchmarks, when GoogleTest is installed" ON)
option(TDRSCOPE_SANITIZE "Set by the sanitize preset: build the fuzzer, and precompile headers" OFF)

include(cmake/Settings.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(core)
add_subdirectory(app)
add_subdirectory(installer)

# A cross-build has no unit tests, but its end-to-end tests need these programs too.
if(TDRSCOPE_TESTS OR CMAKE_CROSSCOMPILING)
    add_subdirectory(tests/support/drivers)
    add_subdirectory(tests/support/watch)
endif()
if(TDRSCOPE_TESTS AND GTest_FOUND)
    enable_testing()
    add_subdirectory(tests)
endif()
if(TDRSCOPE_SANITIZE)
    include(cmake/PrecompiledHeaders.cmake)
endif()
