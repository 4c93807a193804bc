#include <string>

#include "engine/support/error.h"
#include "platform/sandbox/enclosure.h"
#include "platform/sandbox/self_check.h"

namespace dart {
namespace {

constexpr const char* last_resort =
    "set `application.sandbox: none` in dart-ci.yml, if the application may have all your rights while every "
    "one "
    "of its buttons is pressed";

std::optional<std::string> find_obstacle(SandboxKind kind) {
  try {
    check_sandbox(kind);
    return std::nullopt;
  } catch (const Error& error) {
    return error.what();
  }
}

// Each sandbox is checked once, when it is first wanted.
const std::optional<std::string>& obstacle_to(SandboxKind kind) {
  if (kind == SandboxKind::namespaces) {
    static const auto to_namespaces = find_obstacle(kind);
    return to_namespaces;
  }
  static const auto to_landlock = find_obstacle(kind);
  return to_landlock;
}

}  // namespace

SandboxKind choose_sandbox(SandboxKind wanted) {
  if (wanted == SandboxKind::none) return wanted;
  if (wanted != SandboxKind::automatic) {
    if (!obstacle_to(wanted)) return wanted;
    throw Error(
        "the `{}` sandbox does not work here: {}\nSet `application.sandbox: auto` to try the other one, or "
        "{}",
        wanted == SandboxKind::namespaces ? "namespaces" : "landlock", *obstacle_to(wanted), last_resort);
  }
  for (const SandboxKind kind : {SandboxKind::namespaces, SandboxKind::landlock}) {
    if (!obstacle_to(kind)) return kind;
  }
  throw Error("no sandbox works here\n  namespaces: {}\n  landlock: {}\nMend one of them, or {}",
              *obstacle_to(SandboxKind::namespaces), *obstacle_to(SandboxKind::landlock), last_resort);
}

}  // namespace dart
