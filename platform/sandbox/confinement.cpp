#include "platform/sandbox/confinement.h"

#include <linux/capability.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <array>

#include "platform/process/system_error.h"

namespace dart {
namespace {

CallRules general_rules() {
  constexpr scmp_datum_t integer = 0xffffffff;
  return {
      // It makes calls that no filter sees.
      {.call = SCMP_SYS(io_uring_setup), .error = ENOSYS},
      // The kernel's keyrings hold the user's secrets.
      {.call = SCMP_SYS(add_key), .error = ENOSYS},
      {.call = SCMP_SYS(keyctl), .error = ENOSYS},
      {.call = SCMP_SYS(request_key), .error = ENOSYS},
      // It types into a terminal.
      {.call = SCMP_SYS(ioctl), .only_if = has_bits(1, integer, TIOCSTI), .error = EPERM},
      // Password managers hide their memory this way, and the keeper could then judge none of their calls.
      {.call = SCMP_SYS(prctl), .only_if = has_bits(0, integer, PR_SET_DUMPABLE), .error = 0},
  };
}

CallRules rules_for(const FolderGrants& grants, bool loopback, const std::optional<Landlock>& landlock) {
  CallRules rules = general_rules();
  const auto add = [&](const CallRules& more) { rules.insert(rules.end(), more.begin(), more.end()); };
  add(socket_rules(grants.writable, loopback));
  if (!landlock) return rules;
  add(attribute_rules(grants.writable));
  add(scheduling_rules());
  if (!landlock->limits_truncation()) add(truncation_rules(grants.writable));
  if (!landlock->limits_signals()) add(signal_rules());
  return rules;
}

std::optional<Landlock> landlock_for(const SandboxPolicy& policy, const FolderGrants& grants) {
  if (policy.kind != SandboxKind::landlock) return std::nullopt;
  return Landlock(grants, policy.newest_landlock_abi);
}

// CI jobs often run as root.
void drop_privileges() {
  checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "renounce new privileges");
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3};
  const std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
  checked(syscall(SYS_capset, &header, none.data()), "drop capabilities");
}

}  // namespace

Confinement::Confinement(const SandboxPolicy& policy) : Confinement(policy, FolderGrants(policy)) {}

Confinement::Confinement(const SandboxPolicy& policy, const FolderGrants& grants)
    : landlock_(landlock_for(policy, grants)), filter_(rules_for(grants, policy.loopback, landlock_)) {}

Descriptor Confinement::enter() const {
  drop_privileges();
  if (landlock_) landlock_->enforce();
  return filter_.install();
}

}  // namespace dart
