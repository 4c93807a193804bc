add_test_program(reporters_tests reporters GTest::gmock_main)
