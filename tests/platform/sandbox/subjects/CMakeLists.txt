add_executable(sandbox-subject sandbox_subject.cpp)
target_include_directories(sandbox-subject PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(sandbox-subject PRIVATE -O0)
add_dependencies(platform-tests sandbox-subject)
