add_subdirectory(fault_judge)

# The study compiles this itself. Here it is only checked.
add_library(earlier-calendar OBJECT dart_bench/repeatability/earlier.c)
