#include "platform/sandbox/landlock.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <format>

#include "platform/process/system_error.h"

namespace dart {
namespace {

using Rights = std::uint64_t;

// The kernel's headers may be older than the kernel, so everything after the first ABI is spelt out here.
constexpr Rights first_abi_rights = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1;
constexpr Rights move_right = 1U << 13;
constexpr Rights truncate_right = 1U << 14;
constexpr Rights signal_scope = 1U << 1;

struct RulesetAttributes {
  Rights file_rights = 0;
  Rights network_rights = 0;
  Rights scopes = 0;
};

constexpr Rights read_rights =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr Rights device_rights = read_rights | LANDLOCK_ACCESS_FS_WRITE_FILE;
constexpr Rights single_file_rights = (device_rights | truncate_right) & ~LANDLOCK_ACCESS_FS_READ_DIR;

// The same as bubblewrap provides.
constexpr std::array harmless_devices{"/dev/full",   "/dev/null", "/dev/ptmx",    "/dev/pts",
                                      "/dev/random", "/dev/tty",  "/dev/urandom", "/dev/zero"};

int kernel_abi() {
  return checked(syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION),
                 "use Landlock, which needs Linux 5.13 with it enabled");
}

void allow(const Descriptor& ruleset, const std::filesystem::path& path, Rights rights) {
  const Descriptor file(open(path.c_str(), O_PATH | O_CLOEXEC));
  if (!file) return;
  const landlock_path_beneath_attr rule{is_directory(path) ? rights : rights & single_file_rights,
                                        file.get()};
  checked(syscall(SYS_landlock_add_rule, ruleset.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
          std::format("grant access to {}", path.string()));
}

}  // namespace

Landlock::Landlock(const FolderGrants& grants, int newest_abi) : abi_(std::min(kernel_abi(), newest_abi)) {
  const RulesetAttributes attributes{.file_rights = first_abi_rights | (abi_ >= 2 ? move_right : 0) |
                                                    (limits_truncation() ? truncate_right : 0),
                                     .scopes = limits_signals() ? signal_scope : 0};
  ruleset_ = Descriptor(checked(syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0),
                                "make a Landlock ruleset"));
  allow(ruleset_, "/proc", read_rights);
  for (const char* device : harmless_devices) allow(ruleset_, device, device_rights);
  for (const auto& path : grants.readable) allow(ruleset_, path, read_rights);
  for (const auto& path : grants.writable) allow(ruleset_, path, attributes.file_rights);
}

void Landlock::enforce() const {
  checked(syscall(SYS_landlock_restrict_self, ruleset_.get(), 0), "enforce the Landlock ruleset");
}

}  // namespace dart
