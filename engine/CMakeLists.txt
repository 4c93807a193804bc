find_package(tinyxml2 REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(duktape REQUIRED IMPORTED_TARGET duktape)
find_package(nlohmann_json REQUIRED)

add_layer(engine)
target_link_libraries(engine PUBLIC Threads::Threads PRIVATE tinyxml2::tinyxml2 PkgConfig::xxhash
                      PkgConfig::duktape nlohmann_json::nlohmann_json)
target_compile_definitions(engine PRIVATE DART_CI_VERSION="${PROJECT_VERSION}")
