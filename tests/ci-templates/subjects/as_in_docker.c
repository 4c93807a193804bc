// Runs a command with the calls refused that Docker's default seccomp profile refuses to a sandbox.
#define _GNU_SOURCE
#include <errno.h>
#include <sched.h>
#include <seccomp.h>
#include <stdio.h>
#include <unistd.h>

int main(int argc, char** argv) {
  const int calls[] = {SCMP_SYS(unshare), SCMP_SYS(setns),       SCMP_SYS(mount), SCMP_SYS(umount2),
                       SCMP_SYS(chroot),  SCMP_SYS(pivot_root),  SCMP_SYS(kcmp),  SCMP_SYS(pidfd_getfd),
                       SCMP_SYS(keyctl),  SCMP_SYS(userfaultfd), SCMP_SYS(bpf),   SCMP_SYS(io_uring_setup)};
  const unsigned flags[] = {CLONE_NEWUSER, CLONE_NEWNS,  CLONE_NEWPID,
                            CLONE_NEWNET,  CLONE_NEWIPC, CLONE_NEWUTS};
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  for (size_t index = 0; index < sizeof calls / sizeof *calls; ++index)
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), calls[index], 0);
  for (size_t index = 0; index < sizeof flags / sizeof *flags; ++index) {
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), 1,
                     SCMP_A0(SCMP_CMP_MASKED_EQ, flags[index], flags[index]));
  }
  seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
  if (argc > 1 && seccomp_load(filter) == 0) execvp(argv[1], argv + 1);
  perror("as-in-docker");
  return 127;
}
