# The tests compile the C and C++ subjects of this folder themselves, to move, rebuild and strip them.
# A subject links the plain steps, and runs with the probed ones preloaded or without them.
add_library(coverage-plain-steps SHARED plain_steps.c)

file(GLOB coverage_probe_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/platform/probe/coverage_*.cpp)
add_library(coverage-probed-steps MODULE probed_steps.cpp ${coverage_probe_sources})
target_include_directories(coverage-probed-steps PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(coverage-probed-steps PRIVATE ${CMAKE_DL_LIBS})
# Like the probe, since a subject may load an older C++ library.
target_link_options(coverage-probed-steps PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL)

set_target_properties(coverage-plain-steps coverage-probed-steps
                      PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
add_dependencies(platform-tests coverage-plain-steps coverage-probed-steps)
