find_package(GTest REQUIRED)
include(GoogleTest)

# Test code gains nothing from the optimiser, which triples its build time.
add_precompiled_header(test-headers <gmock/gmock.h>)
target_compile_options(test-headers PRIVATE -O0)
target_link_libraries(test-headers PRIVATE GTest::gmock)

# One test program for the calling folder. Its tests see the source tree as SOURCE_DIR and the built programs in
# BINARY_DIR.
function(add_test_program name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/subjects/")
  add_executable(${name} ${sources})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${name} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                             BINARY_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  target_compile_options(${name} PRIVATE -O0)
  target_precompile_headers(${name} REUSE_FROM test-headers)
  compile_by_directory(${name})
  target_link_libraries(${name} PRIVATE GTest::gmock ${ARGN})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file ${folders})
  cmake_path(GET list_file PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
