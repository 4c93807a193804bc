add_executable(stack-subject stack.cpp)
target_compile_options(stack-subject PRIVATE -O1 -g)
set_target_properties(stack-subject PROPERTIES ENABLE_EXPORTS ON)
add_dependencies(platform-tests stack-subject)
