# Most of the build's time goes to parsing and instantiating the standard library. So its headers are precompiled,
# and the sources of a directory are compiled as one translation unit.

set(standard_headers algorithm array charconv chrono expected filesystem format fstream functional iostream map memory
    mutex optional print ranges set span sstream string thread unordered_map unordered_set variant vector)
list(TRANSFORM standard_headers REPLACE ".+" "<\\0>")

# A target whose precompiled header others reuse. It has to be compiled with the same options as they are.
function(add_precompiled_header name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_precompile_headers(${name} PRIVATE ${standard_headers} ${PROJECT_SOURCE_DIR}/engine/support/format_instance.h
                            ${ARGN})
endfunction()

add_precompiled_header(standard-headers)

# For code that runs once in a run, where optimising takes longer than it saves.
set(cold_options $<$<CONFIG:Release>:-Og>)
add_precompiled_header(cold-headers)
target_compile_options(cold-headers PRIVATE ${cold_options})

function(compile_as_cold target)
  target_compile_options(${target} PRIVATE ${cold_options})
  set_target_properties(${target} PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM cold-headers)
endfunction()

# GCC would otherwise collect its garbage many times in each of these large translation units.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=786432>)

# Names in the anonymous namespaces of one directory must therefore be distinct.
function(compile_by_directory target)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source PARENT_PATH directory)
    cmake_path(RELATIVE_PATH directory BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${directory} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# A layer is the sources of the calling directory. It can include its own headers and those of the layers that it
# links, and no others: each layer's include path holds a link to that one directory.
function(add_layer name)
  cmake_parse_arguments(LAYER "" "EXCLUDE" "" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  if(LAYER_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX ${LAYER_EXCLUDE})
  endif()
  add_library(${name} STATIC ${sources})
  compile_by_directory(${name})
  target_precompile_headers(${name} REUSE_FROM standard-headers)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME directory)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/include/${directory} SYMBOLIC)
  target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include)
endfunction()
