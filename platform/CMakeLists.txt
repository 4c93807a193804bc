find_package(Boost 1.74 REQUIRED COMPONENTS filesystem)
find_package(tinyxml2 REQUIRED)
pkg_check_modules(platform_libraries REQUIRED IMPORTED_TARGET libseccomp libdw libelf libpng xcb xcb-xtest
                  xkbcommon xkbcommon-x11)
# Only its headers: it is loaded when a mail is sent.
pkg_check_modules(libcurl REQUIRED libcurl)

add_subdirectory(probe)

add_layer(platform EXCLUDE "^probe/")
target_include_directories(platform SYSTEM PRIVATE ${libcurl_INCLUDE_DIRS})
target_link_libraries(platform PUBLIC engine embedded-libraries
                      PRIVATE Boost::filesystem tinyxml2::tinyxml2 PkgConfig::platform_libraries)
