# What `cmake --install` adds to the binary, and the packages that `cpack` makes.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(data ${CMAKE_INSTALL_DATADIR})
set(here ${CMAKE_CURRENT_BINARY_DIR})

# The binary itself prints these, from the definition of its command line.
function(install_printed file destination)
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:dart-ci>\" ${ARGN} OUTPUT_FILE \"${here}/${file}\"
                                COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${here}/${file} DESTINATION ${destination})
endfunction()
install_printed(dart-ci.1 ${CMAKE_INSTALL_MANDIR}/man1 manual)
install_printed(dart-ci ${data}/bash-completion/completions "completion bash")
install_printed(_dart-ci ${data}/zsh/vendor-completions "completion zsh")
install_printed(dart-ci.fish ${data}/fish/vendor_completions.d "completion fish")

write_basic_package_version_file(dart-ci-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES ../ci-templates/cmake/dart-ci-config.cmake ${here}/dart-ci-config-version.cmake
        DESTINATION ${data}/cmake/dart-ci)
install(DIRECTORY ../ci-templates DESTINATION ${data}/dart-ci USE_SOURCE_PERMISSIONS)
install(FILES dart-ci.schema.json DESTINATION ${data}/dart-ci)
install(DIRECTORY ../docs TYPE DOC)
install(FILES ../README.md ../ARCHITECTURE.md ../CHANGELOG.md TYPE DOC)
install(FILES ../LICENSE TYPE DOC RENAME copyright)

# The packages bring the libraries that other distributions may lack.
set_target_properties(dart-ci PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/dart-ci")
install(CODE "set(program \"$<TARGET_FILE:dart-ci>\")
              set(compiler \"${CMAKE_CXX_COMPILER}\")
              set(strip \"${CMAKE_STRIP}\")" COMPONENT libraries EXCLUDE_FROM_ALL)
install(SCRIPT bundle_libraries.cmake COMPONENT libraries EXCLUDE_FROM_ALL)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};dart-ci;ALL;/;${PROJECT_BINARY_DIR};dart-ci;libraries;/")

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME dart-ci-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The dart-ci maintainers" CACHE STRING "The maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "generated GUI regression tests for Linux desktop applications")
set(CPACK_PACKAGE_DESCRIPTION "It explores a built application, generates tests, runs them in a sandbox,
and writes JUnit, coverage and HTML reports.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gdb, xserver-xephyr")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../scripts/packages.sh)
execute_process(COMMAND bash -c [[source scripts/packages.sh && printf '%s, ' "${run_packages[@]}" && printf git]]
                WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE CPACK_DEBIAN_PACKAGE_DEPENDS)
include(CPack)
