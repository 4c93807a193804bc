#include <sys/resource.h>

#include <algorithm>
#include <cerrno>
#include <format>

#include "platform/process/descendants.h"
#include "platform/process/proc_files.h"
#include "platform/sandbox/call_rules.h"

// As in a namespace, a process outside seems not to exist. Zero always means the caller, or its group.
namespace dart {
namespace {

void require_inside(pid_t task) {
  if (task != 0 && !is_descendant(task)) throw Refusal{ESRCH};
}

// A group cannot span sessions, and the keeper has a session of its own.
void require_group_inside(pid_t group) {
  if (group == 0 || is_descendant(group)) return;
  const auto is_member = [&](pid_t process) { return getpgid(process) == group; };
  if (group == getpgrp() || std::ranges::none_of(descendants(), is_member)) throw Refusal{ESRCH};
}

void judge_first_argument(const HeldCall& call) { require_inside(call.integer(0)); }

void judge_kill(const HeldCall& call) {
  const pid_t target = call.integer(0);
  if (target == -1) throw Refusal{EPERM};
  target < 0 ? require_group_inside(-target) : require_inside(target);
}

void judge_pidfd(const HeldCall& call) {
  const auto target = proc_field(std::format("{}/fdinfo/{}", call.proc_folder(), call.integer(0)), "Pid:");
  if (!target) throw Refusal{EBADF};
  require_inside(*target);
}

void judge_priority(const HeldCall& call) {
  if (call.integer(0) == PRIO_USER) throw Refusal{EPERM};
  call.integer(0) == PRIO_PGRP ? require_group_inside(call.integer(1)) : require_inside(call.integer(1));
}

}  // namespace

CallRules scheduling_rules() {
  return {{.call = SCMP_SYS(setpriority), .judge = judge_priority},
          {.call = SCMP_SYS(prlimit64), .only_if = is_not_zero(0), .judge = judge_first_argument},
          {.call = SCMP_SYS(sched_setaffinity), .only_if = is_not_zero(0), .judge = judge_first_argument}};
}

CallRules signal_rules() {
  CallRules rules{{.call = SCMP_SYS(kill), .judge = judge_kill},
                  {.call = SCMP_SYS(pidfd_send_signal), .judge = judge_pidfd}};
  for (const int number :
       {SCMP_SYS(tkill), SCMP_SYS(tgkill), SCMP_SYS(rt_sigqueueinfo), SCMP_SYS(rt_tgsigqueueinfo)}) {
    rules.push_back({.call = number, .judge = judge_first_argument});
  }
  return rules;
}

}  // namespace dart
