add_test_program(configuration-tests configuration GTest::gtest_main)
