tdrscope_add_unit_test(test_findings findings_file_test.cpp released_files_test.cpp)
target_compile_definitions(test_findings PRIVATE FORMAT_1="${CMAKE_CURRENT_SOURCE_DIR}/format1/")
