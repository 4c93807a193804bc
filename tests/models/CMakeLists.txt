add_executable(files-driver ${PROJECT_SOURCE_DIR}/examples/models/files/driver.cpp subjects/faulty_files.cpp)
set_target_properties(files-driver PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/fixtures)
# A fortified call has another name, and would go past the wrapper.
target_compile_options(files-driver PRIVATE -O0 -U_FORTIFY_SOURCE)
foreach(call open read write lseek truncate unlink rmdir rename mkdir)
  target_link_options(files-driver PRIVATE LINKER:--wrap=${call})
endforeach()

add_test_program(model-tests configuration reporters GTest::gmock_main)
target_sources(model-tests PRIVATE ../end-to-end/user_project.cpp ../reporters/sample_run.cpp)
target_compile_definitions(model-tests PRIVATE CXX_COMPILER="${CMAKE_CXX_COMPILER}")
add_dependencies(model-tests dart-ci files-driver)
