#include <sched.h>
#include <seccomp.h>

#include <iostream>

#include "tests/kernel_features.h"
#include "tests/platform/sandbox/sandbox_fixture.h"
#include "tests/preconditions.h"

namespace dart {
namespace {

// As Docker's default filter does.
void deny_namespaces(scmp_filter_ctx filter) {
  const scmp_arg_cmp new_user{0, SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER};
  seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), 1, new_user);
  seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
  for (const int call : {SCMP_SYS(unshare), SCMP_SYS(setns), SCMP_SYS(mount), SCMP_SYS(pidfd_getfd)}) {
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), call, 0);
  }
}

[[noreturn]] void print_choice_in_container(SandboxKind wanted, std::optional<int> also_denied = {}) {
  const scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  deny_namespaces(filter);
  if (also_denied) seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), *also_denied, 0);
  seccomp_load(filter);
  try {
    std::cerr << (choose_sandbox(wanted) == SandboxKind::landlock ? "chose landlock" : "chose another");
  } catch (const Error& error) {
    std::cerr << error.what();
  }
  _exit(0);
}

// Each choice is made in a new process, since a process remembers what it found and cannot shed a filter.
class Choice : public testing::Test {
 protected:
  Choice() { GTEST_FLAG_SET(death_test_style, "threadsafe"); }

  const testing::ExitedWithCode ends{0};
};

TEST_F(Choice, FallsBackOnLandlock) {
  REQUIRE_KERNEL_FEATURE(has_landlock(), "Landlock");
  EXPECT_EXIT(print_choice_in_container(SandboxKind::automatic), ends, "chose landlock");
}

TEST_F(Choice, DoesNotReplaceTheSandboxAskedFor) {
  EXPECT_EXIT(print_choice_in_container(SandboxKind::namespaces), ends,
              "`namespaces` sandbox does not work.*bwrap");
}

TEST_F(Choice, WithNeitherNamesTheSetting) {
  EXPECT_EXIT(print_choice_in_container(SandboxKind::automatic, SCMP_SYS(landlock_create_ruleset)), ends,
              "no sandbox works.*bwrap.*Landlock.*application.sandbox: none");
}

TEST_F(Choice, NoticesThatCallsCannotBeInspected) {
  REQUIRE_KERNEL_FEATURE(has_landlock(), "Landlock");
  EXPECT_EXIT(print_choice_in_container(SandboxKind::landlock, SCMP_SYS(process_vm_readv)), ends,
              "cannot be inspected");
}

}  // namespace
}  // namespace dart
