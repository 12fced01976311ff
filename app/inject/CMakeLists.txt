# The library runs inside other people's programs, which bring their own C++ runtime and no sanitizer's.
function(tdrscope_keep_to_itself target)
    set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
                          POSITION_INDEPENDENT_CODE ON MSVC_RUNTIME_LIBRARY MultiThreaded PREFIX "")
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
    target_include_directories(${target} SYSTEM PRIVATE "${OPENCL_INCLUDE_DIR}")
    target_compile_definitions(${target} PRIVATE CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_1_APIS
                               CL_USE_DEPRECATED_OPENCL_1_2_APIS)
    target_link_libraries(${target} PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
    if(MINGW)
        target_link_options(${target} PRIVATE -static)
    elseif(NOT MSVC)
        target_compile_options(${target} PRIVATE -fno-sanitize=all)
        target_link_options(${target} PRIVATE -fno-sanitize=all -static-libstdc++ -static-libgcc
                            LINKER:-Bsymbolic LINKER:--exclude-libs,ALL LINKER:-z,nodelete LINKER:-z,defs)
    endif()
endfunction()

# macOS has neither CUDA nor an OpenCL loader to go in through.
if(NOT WIN32 AND NOT LINUX)
    return()
endif()

add_library(tdrscope-inject MODULE
    collector.cpp
    opencl/driver_tables.cpp
    opencl/entry_points.cpp
    opencl/hooks.cpp
    opencl/queues.cpp
    recorder.cpp
    $<IF:$<BOOL:${WIN32}>,system_windows.cpp,system_linux.cpp>
)
tdrscope_keep_to_itself(tdrscope-inject)
add_dependencies(tdrscope-cli tdrscope-inject)
if(WIN32)
    target_link_libraries(tdrscope-inject PRIVATE cfgmgr32)
endif()

if(TDRSCOPE_HAS_CUDA)
    find_path(CUPTI_INCLUDE_DIR cupti.h HINTS "${CUDA_INCLUDE_DIR}" "${CUDA_INCLUDE_DIR}/../extras/CUPTI/include"
              NO_CMAKE_FIND_ROOT_PATH)
endif()
if(TDRSCOPE_HAS_CUDA AND CUPTI_INCLUDE_DIR)
    target_sources(tdrscope-inject PRIVATE cuda/calls.cpp cuda/cupti_library.cpp cuda/entry_point.cpp cuda/timings.cpp)
    target_include_directories(tdrscope-inject SYSTEM PRIVATE "${CUDA_INCLUDE_DIR}" "${CUPTI_INCLUDE_DIR}")
    set_property(SOURCE "${PROJECT_SOURCE_DIR}/core/watch/injection.cpp" TARGET_DIRECTORY tdrscope_core
                 PROPERTY COMPILE_DEFINITIONS TDRSCOPE_WATCHES_CUDA)
else()
    message(STATUS "tdrscope: watching CUDA programs is left out, because it needs CUPTI's headers.")
endif()
