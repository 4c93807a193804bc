find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fault-judge ${sources})
compile_by_directory(fault-judge)
target_precompile_headers(fault-judge REUSE_FROM standard-headers)
target_include_directories(fault-judge PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(fault-judge PRIVATE configuration engine platform nlohmann_json::nlohmann_json)
