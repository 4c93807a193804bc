find_package(yaml-cpp REQUIRED)

add_test_program(ci-template-tests engine platform yaml-cpp GTest::gmock_main)
target_compile_definitions(ci-template-tests PRIVATE VERSION="${PROJECT_VERSION}")
add_dependencies(ci-template-tests dart-ci)

add_executable(as-in-docker subjects/as_in_docker.c)
target_link_libraries(as-in-docker PRIVATE seccomp)
add_dependencies(ci-template-tests as-in-docker)

# The tests build this themselves. The target tells clang-tidy how.
pkg_check_modules(counter_gtk REQUIRED IMPORTED_TARGET gtk+-3.0)
add_library(counter OBJECT EXCLUDE_FROM_ALL subjects/counter/counter.c)
target_link_libraries(counter PRIVATE PkgConfig::counter_gtk)
