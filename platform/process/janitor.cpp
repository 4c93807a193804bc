#include "platform/process/janitor.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <chrono>
#include <cstdlib>
#include <string>

#include "platform/probe/channel.h"
#include "platform/process/own_program.h"
#include "platform/process/remove_tree.h"
#include "platform/process/scratch_folder.h"
#include "platform/process/system_error.h"

namespace dart {
namespace {

constexpr std::string_view name_prefix = scratch_pattern.substr(0, scratch_pattern.find('X'));

Descriptor open_folder(const std::string& folder) {
  return Descriptor(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

}  // namespace

int run_janitor() {
  become_guardian("dart-janitor");
  umask(S_IRWXG | S_IRWXO);
  std::string folder;
  if (!wire::receive_message(STDIN_FILENO, folder)) return EXIT_SUCCESS;
  checked(mkdtemp(folder.data()) ? 0 : -1, "make one");
  const Descriptor lock = open_folder(folder);

  std::string request;
  const bool owner_lives =
      wire::send_message(STDIN_FILENO, folder) && wire::receive_message(STDIN_FILENO, request);
  if (!owner_lives) flock(lock.get(), LOCK_EX);

  // A process outside any enclosure, such as the X server, may add a last file between emptying and removing.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
  while (!remove_tree(folder)) {
    if (std::chrono::steady_clock::now() > deadline) return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}

Descriptor delay_janitor(const std::filesystem::path& path) {
  if (!path.native().starts_with(name_prefix)) return {};
  Descriptor lock = open_folder(path.native().substr(0, scratch_pattern.size()));
  flock(lock.get(), LOCK_SH | LOCK_NB);
  return lock;
}

}  // namespace dart
