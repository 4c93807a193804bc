pkg_check_modules(subject_gtk3 REQUIRED IMPORTED_TARGET gtk+-3.0)

add_executable(restless restless.cpp)
target_link_libraries(restless PRIVATE PkgConfig::subject_gtk3 Threads::Threads)
target_compile_options(restless PRIVATE -O0 -g)
add_dependencies(platform-tests restless)
