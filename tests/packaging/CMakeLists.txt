find_package(yaml-cpp REQUIRED)

add_test_program(schema-tests configuration yaml-cpp GTest::gmock_main)
