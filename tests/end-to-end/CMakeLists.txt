add_test_program(end-to-end-tests engine platform GTest::gmock_main)
add_dependencies(end-to-end-tests dart-ci fixtures)

# The tests compile these themselves. Here they are only checked.
pkg_check_modules(status_gtk REQUIRED IMPORTED_TARGET gtk+-3.0)
add_library(status-subject OBJECT subjects/status.c subjects/old_runtime.cpp)
target_link_libraries(status-subject PRIVATE PkgConfig::status_gtk)
