# In a build without the sanitizers the fuzzer is only checked.
add_library(fuzzer-entry OBJECT fuzzer.cpp)
target_include_directories(fuzzer-entry PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(fuzzer-entry PRIVATE engine)
if(NOT DART_CI_SANITIZERS)
  return()
endif()

# The parsers that lie outside the engine, without the rest of the platform, which takes long to build.
set(root ${PROJECT_SOURCE_DIR})
file(GLOB sources CONFIGURE_DEPENDS ${root}/dart-ci/configuration/*.cpp ${root}/dart-ci/model/*.cpp)
add_library(parsers STATIC ${sources} ${root}/platform/coverage/gcov_stream.cpp ${root}/platform/coverage/notes.cpp
            ${root}/platform/process/child_process.cpp
            ${root}/platform/process/tool.cpp)
find_package(Boost REQUIRED COMPONENTS filesystem)
target_include_directories(parsers PUBLIC ${root})
target_link_libraries(parsers PUBLIC engine yaml-cpp Boost::filesystem)

add_executable(fuzzer)
target_link_libraries(fuzzer PRIVATE fuzzer-entry parsers)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

# Those that run the engine in their own process. A few also call the ordinary build's dart-ci.
add_executable(model-engine-tests ../models/execution_test.cpp ../models/generation_test.cpp
               ../models/graphwalker_test.cpp ../models/model_folder.cpp ../end-to-end/user_project.cpp)
target_compile_definitions(model-engine-tests PRIVATE SOURCE_DIR="${root}" BINARY_DIR="${root}/build/bin")
target_link_libraries(model-engine-tests PRIVATE parsers GTest::gmock_main)
