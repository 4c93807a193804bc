add_layer(reporters)
compile_as_cold(reporters)
target_link_libraries(reporters PUBLIC engine)

# `#embed` is in C23, and an extension until C++26.
target_compile_options(reporters PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-c23-extensions>)
