# Stand-ins for old and unusual drivers, in a folder of their own so that nothing finds them by accident.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin/support")
set(CMAKE_SHARED_MODULE_PREFIX_CXX "")

if(WIN32)
    add_library(mock_nvml MODULE mock_nvml.cpp)
elseif(LINUX)
    add_library(mock_opencl MODULE mock_opencl.cpp)
    target_include_directories(mock_opencl SYSTEM PRIVATE "${OPENCL_INCLUDE_DIR}")
endif()
