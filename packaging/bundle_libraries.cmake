# Installs beside `program` the libraries that an older or newer distribution may lack, each with its licence: those
# whose names change between releases, and the compiler's runtime.
set(licences "${CMAKE_INSTALL_PREFIX}/share/doc/dart-ci/licences")

function(install_library library)
  cmake_path(GET library FILENAME name)
  file(REAL_PATH "${library}" file)
  set(directory "${CMAKE_INSTALL_PREFIX}/lib/dart-ci")
  file(INSTALL "${file}" DESTINATION "${directory}" RENAME "${name}")
  execute_process(COMMAND "${strip}" "$ENV{DESTDIR}${directory}/${name}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" RESOLVED_DEPENDENCIES_VAR libraries
     PRE_INCLUDE_REGEXES "^lib(boost_|duktape|tinyxml2|xxhash|yaml-cpp)" PRE_EXCLUDE_REGEXES ".")
foreach(library ${libraries})
  install_library("${library}")
  file(REAL_PATH "${library}" file)
  execute_process(COMMAND dpkg-query --search "${file}" OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE ":.*" "" owner "${owner}")
  file(REAL_PATH "/usr/share/doc/${owner}/copyright" licence)
  file(INSTALL "${licence}" DESTINATION "${licences}" RENAME "${owner}")
endforeach()

# One shared runtime serves dart-ci and the C++ libraries above, where a static one would make two.
foreach(name libstdc++.so.6 libgcc_s.so.1)
  execute_process(COMMAND "${compiler}" -print-file-name=${name} OUTPUT_VARIABLE library
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  install_library("${library}")
endforeach()
# Debian's text of the GCC Runtime Library Exception.
file(REAL_PATH /usr/share/doc/libgcc-s1/copyright licence)
file(INSTALL "${licence}" DESTINATION "${licences}" RENAME gcc-runtime)
