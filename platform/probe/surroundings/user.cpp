// The application sees the same user on the same host, whoever runs dart-ci and under either sandbox.
#include <pwd.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "platform/probe/interpose.h"
#include "platform/probe/modules.h"
#include "platform/probe/protocol.h"

namespace dart::probe {
namespace {

constexpr uid_t ordinary_user = 1000;

// Some applications show root a different GUI. Libraries that check their id against the kernel's, for the
// owner of a folder or a bus's credentials, need the truth.
uid_t shown_to(void* caller, uid_t user) {
  if (user != 0) return user;
  constexpr auto checking = std::to_array<std::string_view>(
      {"libgio-", "libglib-", "libdbus-", "libQt5Core.", "libQt6Core.", "libsystemd.", "libsqlite3."});
  const bool checks = std::ranges::any_of(
      checking, [library = library_of(caller)](auto name) { return library.starts_with(name); });
  return checks ? user : ordinary_user;
}

bool is_own(uid_t user) { return user == REAL(getuid)() || user == ordinary_user; }

passwd own_entry(uid_t user) {
  const auto text = [](const char* constant) {
    return const_cast<char*>(constant == nullptr ? "/" : constant);
  };
  return {text(protocol::user_name), text("x"),      user, getgid(), text(protocol::user_name),
          text(std::getenv("HOME")), text("/bin/sh")};
}

}  // namespace

INTERPOSED uid_t getuid() noexcept { return shown_to(__builtin_return_address(0), REAL(getuid)()); }

INTERPOSED uid_t geteuid() noexcept { return shown_to(__builtin_return_address(0), REAL(geteuid)()); }

INTERPOSED int getpwuid_r(uid_t user, passwd* entry, char* buffer, size_t size, passwd** result) {
  if (!is_own(user)) return REAL(getpwuid_r)(user, entry, buffer, size, result);
  *entry = own_entry(user);
  // GLib capitalises the real name where it stands.
  std::snprintf(buffer, size, "%s", entry->pw_gecos);
  entry->pw_gecos = buffer;
  *result = entry;
  return 0;
}

INTERPOSED passwd* getpwuid(uid_t user) {
  if (!is_own(user)) return REAL(getpwuid)(user);
  static passwd entry;
  entry = own_entry(user);
  return &entry;
}

INTERPOSED int uname(utsname* system) noexcept {
  const int result = REAL(uname)(system);
  std::snprintf(system->nodename, sizeof system->nodename, "%s", protocol::host_name);
  return result;
}

INTERPOSED int gethostname(char* name, size_t size) noexcept {
  std::snprintf(name, size, "%s", protocol::host_name);
  return 0;
}

}  // namespace dart::probe
