include(GNUInstallDirs)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# The newest cross-compiler for Windows that conda-forge has is a release behind.
if(MINGW)
    set(oldest_gcc 15)
else()
    set(oldest_gcc 16)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS oldest_gcc)
    message(FATAL_ERROR "tdrscope needs GCC ${oldest_gcc} or later, and ${CMAKE_CXX_COMPILER} is "
                        "${CMAKE_CXX_COMPILER_VERSION}. Delete ${PROJECT_BINARY_DIR}, and name a newer one in CXX.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# There are no modules, and looking for them would preprocess every file twice.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The programs find their worker and injected library beside themselves.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
# Installed anywhere but on Windows, those two stay off the PATH.
set(TDRSCOPE_COMPANION_DIR libexec/tdrscope)

if(MSVC)
    add_compile_options(/W4 /utf-8 /permissive-)
else()
    # Structs are filled by designated initialisers that leave out fields with defaults.
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
endif()
if(WIN32)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
endif()
