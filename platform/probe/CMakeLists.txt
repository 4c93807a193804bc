# The libraries that are loaded into other programs. Each is embedded in dart-ci, and listed in `embedded`.
set(embedded)

# The application may have an older or a newer C++ library. So each links its own statically, and exports nothing of it.
function(add_preloaded name)
  add_library(${name} MODULE ${ARGN})
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(${name} PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
                                           LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} SKIP_BUILD_RPATH ON
                                           LINK_DEPENDS ${exports} UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  # Fortified headers define inline wrappers for the very functions that are interposed.
  target_compile_options(${name} PRIVATE -U_FORTIFY_SOURCE -ffunction-sections -fdata-sections -fno-sanitize=all)
  target_link_options(${name} PRIVATE -static-libstdc++ -fno-sanitize=all LINKER:--version-script=${exports}
                      LINKER:--exclude-libs,ALL,--gc-sections,--as-needed,-z,now,-z,defs $<$<CONFIG:Release>:-s>)
  set(embedded ${embedded} ${name} PARENT_SCOPE)
endfunction()

file(GLOB probe_sources CONFIGURE_DEPENDS *.cpp idle/*.cpp rewind/*.cpp session/*.cpp snapshot/*.cpp surroundings/*.cpp time/*.cpp)
add_preloaded(probe ${probe_sources})
compile_by_directory(probe)
target_compile_options(probe PRIVATE -ftls-model=initial-exec)
file(GLOB hook_sources CONFIGURE_DEPENDS display/*.cpp rewind/*.cpp)
add_preloaded(display-hook ${hook_sources} link.cpp proc_files.cpp)

# The other arguments are its folders.
macro(add_adapter_library name)
  set(patterns ${ARGN})
  list(TRANSFORM patterns REPLACE ".+" "adapters/\\0/*.cpp")
  file(GLOB adapter_sources CONFIGURE_DEPENDS ${patterns})
  add_preloaded(${name} ${adapter_sources})
endmacro()

# A toolkit whose headers are missing is left out.
macro(add_adapter name package)
  pkg_check_modules(${name} QUIET IMPORTED_TARGET ${package})
  if(${name}_FOUND)
    add_adapter_library(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE PkgConfig::${name})
  else()
    message(STATUS "dart-ci: leaving out the ${name} adapter, since pkg-config does not know ${package}")
  endif()
endmacro()

add_adapter(qt5-widgets Qt5Widgets qt_widgets)
add_adapter(qt6-widgets Qt6Widgets qt_widgets)
add_adapter(qt5-quick Qt5Quick qt_quick)
add_adapter(qt6-quick Qt6Quick qt_quick)
add_adapter(gtk3 gtk+-3.0 gtk gtk3)
add_adapter(gtk4 gtk4-x11 gtk gtk4)
if(TARGET gtk4)
  # Applications still use what GTK 4.10 deprecated.
  target_compile_definitions(gtk4 PRIVATE GDK_DISABLE_DEPRECATION_WARNINGS)
endif()
# Of libatspi it takes only the constants.
add_adapter(at-spi "atspi-2;dbus-1;xcb" at_spi)

# The adapter finds the JVM in the process, and so links none.
find_program(JAVAC javac HINTS $ENV{JAVA_HOME}/bin)
if(JAVAC)
  file(REAL_PATH ${JAVAC} real_javac)
  cmake_path(GET real_javac PARENT_PATH jdk_programs)
endif()
find_path(JNI_HEADERS jni.h HINTS ${jdk_programs}/../include)
if(JNI_HEADERS)
  add_adapter_library(swing swing)
  target_include_directories(swing SYSTEM PRIVATE ${JNI_HEADERS} ${JNI_HEADERS}/linux)
else()
  message(STATUS "dart-ci: leaving out the swing adapter, since there is no JDK with jni.h")
endif()

set(arrays "")
set(entries "")
set(files "")
foreach(name ${embedded})
  string(MAKE_C_IDENTIFIER "embedded_${name}" symbol)
  set(file ${CMAKE_CURRENT_BINARY_DIR}/${name}.so)
  string(APPEND arrays "constexpr unsigned char ${symbol}[] = {\n#embed \"${name}.so\"\n};\n")
  string(APPEND entries "      {\"${name}.so\", view_bytes(${symbol})},\n")
  list(APPEND files ${file})
endforeach()
configure_file(embedded_libraries.cpp.in embedded_libraries.cpp @ONLY)
add_library(embedded-libraries STATIC ${CMAKE_CURRENT_BINARY_DIR}/embedded_libraries.cpp)
target_include_directories(embedded-libraries PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(embedded-libraries PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-c23-extensions>)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded_libraries.cpp PROPERTIES OBJECT_DEPENDS "${files}")
add_dependencies(embedded-libraries ${embedded})
