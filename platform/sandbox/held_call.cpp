#include "platform/sandbox/held_call.h"

#include <fcntl.h>
#include <sys/uio.h>

#include <cerrno>
#include <climits>
#include <format>

#include "platform/process/descriptor.h"
#include "platform/process/proc_files.h"

namespace dart {

std::string HeldCall::bytes(int argument, std::size_t size) const {
  std::string content(size, '\0');
  const iovec here{content.data(), size};
  const iovec there{reinterpret_cast<void*>(address(argument)), size};
  const ssize_t copied = process_vm_readv(static_cast<pid_t>(notification_.pid), &here, 1, &there, 1, 0);
  if (copied < 0) throw Refusal{errno};
  content.resize(copied);
  return content;
}

std::string HeldCall::text(int argument) const { return bytes(argument, PATH_MAX).c_str(); }

std::string HeldCall::proc_folder() const { return std::format("/proc/{}", notification_.pid); }

std::filesystem::path HeldCall::resolve(int folder, const std::string& name, bool follow_link) const {
  // The C library names open files this way, and here `self` would be the keeper.
  constexpr std::string_view self = "/proc/self/";
  std::string path = name;
  if (name.starts_with(self)) {
    path = std::format("{}/{}", proc_folder(), name.substr(self.size()));
  } else if (!name.starts_with('/')) {
    path = proc_folder() + (folder == AT_FDCWD ? "/cwd" : std::format("/fd/{}", folder));
    if (!name.empty()) path += '/' + name;
  }
  const Descriptor file(
      open(path.c_str(), O_PATH | O_CLOEXEC | (follow_link || name.empty() ? 0 : O_NOFOLLOW)));
  if (!file) throw Refusal{errno};
  return link_target(std::format("/proc/self/fd/{}", file.get()));
}

}  // namespace dart
