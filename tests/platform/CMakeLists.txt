add_test_program(platform-tests platform)

# The small programs that the tests run.
file(GLOB subject_lists CONFIGURE_DEPENDS */subjects/CMakeLists.txt)
foreach(list_file ${subject_lists})
  cmake_path(GET list_file PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
