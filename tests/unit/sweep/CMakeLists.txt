tdrscope_add_unit_test(test_sweep cut_cost_test.cpp look_ahead_test.cpp planner_test.cpp safety_test.cpp terrain_test.cpp timings_test.cpp)
