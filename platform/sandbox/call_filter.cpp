#include "platform/sandbox/call_filter.h"

#include <fcntl.h>
#include <linux/filter.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

#include <algorithm>
#include <memory>

#include "platform/process/captured_stream.h"
#include "platform/process/system_error.h"

namespace dart {
namespace {

// Linux 5.19: once the keeper has taken a call, a handled signal no longer interrupts it.
constexpr unsigned wait_killable_flag = 1U << 5;

void check_seccomp(int result) {
  if (result < 0) throw Error("cannot build the system call filter: {}", std::strerror(-result));
}

std::string compile(const CallRules& rules) {
  const std::unique_ptr<void, decltype(&seccomp_release)> filter(seccomp_init(SCMP_ACT_ALLOW),
                                                                 seccomp_release);
  for (const CallRule& rule : rules) {
    if (rule.call < 0) continue;
    check_seccomp(seccomp_rule_add_array(filter.get(),
                                         rule.judge ? SCMP_ACT_NOTIFY : SCMP_ACT_ERRNO(rule.error), rule.call,
                                         rule.only_if ? 1 : 0, rule.only_if ? &*rule.only_if : nullptr));
  }
  const CapturedStream program;
  check_seccomp(seccomp_export_bpf(filter.get(), program.descriptor()));
  return program.text();
}

// Returns false if the caller has been killed or interrupted meanwhile.
bool ask_listener(int listener, unsigned long request, void* argument) {
  const long result = TEMP_FAILURE_RETRY(ioctl(listener, request, argument));
  if (result < 0 && errno == ENOENT) return false;
  checked(result, "supervise a system call");
  return true;
}

// Returns the number that the descriptor has in the caller.
int hand_over(const Descriptor& descriptor, int listener, std::uint64_t call_id) {
  seccomp_notif_addfd gift{.id = call_id, .srcfd = static_cast<std::uint32_t>(descriptor.get())};
  if (fcntl(descriptor.get(), F_GETFD) & FD_CLOEXEC) gift.newfd_flags = O_CLOEXEC;
  const int number = ioctl(listener, SECCOMP_IOCTL_NOTIF_ADDFD, &gift);
  if (number < 0) throw Refusal{errno};
  return number;
}

}  // namespace

CallFilter::CallFilter(CallRules rules) : rules_(std::move(rules)), program_(compile(rules_)) {}

Descriptor CallFilter::install() const {
  const sock_fprog program{static_cast<unsigned short>(program_.size() / sizeof(sock_filter)),
                           reinterpret_cast<sock_filter*>(const_cast<char*>(program_.data()))};
  // Without the second flag, kernels before 5.16 slow a filtered process down to guard it against Spectre.
  constexpr unsigned flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW;
  long listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | wait_killable_flag, &program);
  if (listener < 0 && errno == EINVAL)
    listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
  return Descriptor(checked(listener, "install the system call filter"));
}

void CallFilter::answer_held_call(int listener) const {
  seccomp_notif notification{};
  if (!ask_listener(listener, SECCOMP_IOCTL_NOTIF_RECV, &notification)) return;
  const auto rule = std::ranges::find(rules_, notification.data.nr, &CallRule::call);

  seccomp_notif_resp response{.id = notification.id};
  try {
    const HeldCall call(notification);
    rule->judge(call);
    if (const Descriptor result = rule->substitute ? rule->substitute(call) : Descriptor()) {
      response.val = hand_over(result, listener, notification.id);
    } else {
      response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    }
  } catch (const Refusal& refusal) {
    response.error = -refusal.error;
  }
  ask_listener(listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

}  // namespace dart
