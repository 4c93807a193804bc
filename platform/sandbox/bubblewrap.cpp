#include "platform/sandbox/bubblewrap.h"

#include "engine/support/error.h"
#include "platform/process/own_program.h"
#include "platform/process/tool.h"
#include "platform/sandbox/folder_grants.h"

namespace dart {

Command in_namespaces(Command keeper, SandboxPolicy policy) {
  const auto bubblewrap = find_program("bwrap");
  if (!bubblewrap) throw Error("bwrap was not found on PATH: install bubblewrap");
  for (const auto& library : own_libraries()) policy.readable.push_back(library);
  const FolderGrants grants(policy);

  std::vector<std::string> arguments{*bubblewrap};
  const auto add = [&](std::initializer_list<std::string> words) {
    arguments.insert(arguments.end(), words);
  };
  add({"--unshare-all", "--unshare-user", "--as-pid-1", "--new-session", "--cap-drop", "ALL"});
  add({"--uid", "1000", "--gid", "1000", "--hostname", "dart-ci"});
  // The machine's loopback is in the machine's network. The system call filter closes the rest of that.
  if (policy.loopback) add({"--share-net"});

  // A later mount covers an earlier one.
  add({"--dir", "/tmp"});
  for (const auto& path : grants.readable) add({"--ro-bind", path, path});
  add({"--proc", "/proc", "--dev", "/dev"});
  for (const auto& path : grants.writable) add({"--dev-bind", path, path});
  for (const auto& [alias, directory] : policy.aliases) add({"--bind", directory, alias});
  for (const auto& [link, target] : grants.links) add({"--symlink", target, link});
  for (const char* made_up : {"/dev", "/"}) {
    if (!is_within(made_up, grants.writable)) add({"--remount-ro", made_up});
  }

  add({"--"});
  keeper.arguments.insert(keeper.arguments.begin(), arguments.begin(), arguments.end());
  return keeper;
}

}  // namespace dart
