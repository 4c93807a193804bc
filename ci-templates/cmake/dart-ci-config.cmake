# dart_ci_add_test(NAME name TARGET application [ARGS argument...]
#                  [COVERAGE] [LIBRARIES target...] [VERSION version]
#                  [CONFIG file] [BASELINE folder] [OUT folder] [OPTIONS option...])
#
# Registers `dart-ci run` on the application with CTest. It runs in the calling source folder, which holds
# dart-ci.yml and the baseline; the reports go to dart-out in the build folder. COVERAGE adds --coverage to the
# application and the LIBRARIES. If there is no dart-ci, or not that VERSION, the test fails but the project builds.
#
# `find_package(dart-ci)` loads this file from an installation, and include() loads a copy of it.

function(dart_ci_add_test)
  cmake_parse_arguments(PARSE_ARGV 0 TEST "COVERAGE" "NAME;TARGET;VERSION;CONFIG;BASELINE;OUT"
                        "ARGS;LIBRARIES;OPTIONS")
  if(TEST_UNPARSED_ARGUMENTS OR NOT TEST_NAME OR NOT TARGET "${TEST_TARGET}")
    message(FATAL_ERROR "dart_ci_add_test needs NAME and the TARGET of a program, but was given: ${ARGV}")
  endif()

  find_program(DART_CI_PROGRAM dart-ci HINTS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../bin")
  execute_process(COMMAND "${DART_CI_PROGRAM}" --version OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT found OR (TEST_VERSION AND NOT found STREQUAL "dart-ci ${TEST_VERSION}"))
    set(problem "${TEST_NAME} needs dart-ci ${TEST_VERSION}, and found \"${found}\": install it, or set DART_CI_PROGRAM")
    message(WARNING "${problem}")
    add_test(NAME "${TEST_NAME}" COMMAND "${CMAKE_COMMAND}" -E echo "${problem}")
    set_tests_properties("${TEST_NAME}" PROPERTIES WILL_FAIL TRUE)
    return()
  endif()

  if(TEST_COVERAGE)
    foreach(target ${TEST_TARGET} ${TEST_LIBRARIES})
      target_compile_options(${target} PRIVATE --coverage -g)
      target_link_options(${target} PUBLIC --coverage)
    endforeach()
    if(NOT TEST_OPTIONS MATCHES "--min-line-coverage")
      list(APPEND TEST_OPTIONS --min-line-coverage=0)
    endif()
  endif()
  if(NOT TEST_OUT)
    set(TEST_OUT "${CMAKE_CURRENT_BINARY_DIR}/dart-out")
  endif()
  foreach(option config baseline out)
    string(TOUPPER "TEST_${option}" given)
    if(${given})
      list(APPEND TEST_OPTIONS "--${option}=${${given}}")
    endif()
  endforeach()

  add_test(NAME "${TEST_NAME}"
           COMMAND "${DART_CI_PROGRAM}" run ${TEST_OPTIONS} -- "$<TARGET_FILE:${TEST_TARGET}>" ${TEST_ARGS}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  # It uses every core.
  set_tests_properties("${TEST_NAME}" PROPERTIES RUN_SERIAL TRUE LABELS dart-ci)
endfunction()
