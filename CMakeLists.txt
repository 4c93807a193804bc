cmake_minimum_required(VERSION 4.4)
project(dart-ci VERSION 0.1.0 LANGUAGES C CXX)

option(DART_CI_TESTS "Build the tests and their fixture applications" OFF)
option(DART_CI_SANITIZERS "Build with Clang's sanitizers, for scripts/sanitize" OFF)
option(DART_CI_WERROR "Treat compiler warnings as errors" OFF)

if(NOT DART_CI_SANITIZERS AND NOT (CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 16))
  message(FATAL_ERROR "dart-ci needs GCC 16 or later, but ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_ID} "
                      "${CMAKE_CXX_COMPILER_VERSION}. Set CC and CXX, or see scripts/install-toolchain.")
endif()

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# Designated initialisers leave the other members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${DART_CI_WERROR}>:-Werror>)

if(DART_CI_SANITIZERS)
  add_compile_options(-gline-tables-only -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
                      -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

include(cmake/targets.cmake)

add_subdirectory(engine)
add_subdirectory(platform)
add_subdirectory(reporters)
add_subdirectory(dart-ci)
add_subdirectory(packaging)

if(DART_CI_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
endif()
