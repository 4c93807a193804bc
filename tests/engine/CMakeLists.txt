add_test_program(engine-tests engine GTest::gmock_main)
