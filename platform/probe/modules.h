#pragma once

#include <dlfcn.h>
#include <link.h>

#include <string_view>

namespace dart::probe {

// The file name of the library that holds an address. Empty for the program itself.
inline std::string_view library_of(const void* address) {
  dl_find_object found{};
  if (_dl_find_object(const_cast<void*>(address), &found) != 0) return {};
  const std::string_view path = found.dlfo_link_map->l_name;
  return path.substr(path.rfind('/') + 1);
}

// Whether the code at `address` is the application's, as opposed to a toolkit's, the system's or the probe's.
inline bool is_application_code(const void* address) {
  dl_find_object found{};
  if (_dl_find_object(const_cast<void*>(address), &found) != 0) return false;
  const std::string_view path = found.dlfo_link_map->l_name;
  const std::string_view name = path.substr(path.rfind('/') + 1);
  if (path.empty() || name.starts_with("libpython") || name.ends_with(".abi3.so")) return true;
  if (path.starts_with("/usr/lib") || path.starts_with("/lib") || path.contains("/fixed/")) return false;
  // An application may bring its own copy of a toolkit.
  for (const std::string_view prefix : {"libQt", "libqxcb", "libglib-", "libgio-", "libgtk", "libgdk",
                                        "libwx", "libjava", "libawt", "libstdc++"}) {
    if (name.starts_with(prefix)) return false;
  }
  return true;
}

}  // namespace dart::probe
