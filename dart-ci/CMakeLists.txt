find_package(yaml-cpp REQUIRED)

add_layer(configuration EXCLUDE "^commands/|^[^/]*$")
target_link_libraries(configuration PUBLIC engine platform PRIVATE yaml-cpp)

find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp)
add_executable(dart-ci ${sources})
target_link_libraries(dart-ci PRIVATE configuration engine platform reporters CLI11::CLI11)
compile_by_directory(dart-ci)
compile_as_cold(dart-ci)
compile_as_cold(configuration)
# Optimising CLI11 takes long and gains nothing.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS DART_CI_VERSION="${PROJECT_VERSION}"
                                                        COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
install(TARGETS dart-ci)
