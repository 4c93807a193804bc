// sandbox-subject ACTION [TARGET]: tries one thing, and exits with its `errno`, or with 0 if it worked.

#include <fcntl.h>
#include <pty.h>
#include <sched.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

#include "tests/platform/sandbox/socket_address.h"

namespace {

using dart::SocketAddress;

int must(long result) {
  if (result < 0) _exit(errno);
  return static_cast<int>(result);
}

int open_socket(const SocketAddress& address, int type) {
  return must(socket(address.storage.ss_family, type, 0));
}

void connect_to(const char* target) {
  SocketAddress address(target);
  must(connect(open_socket(address, SOCK_STREAM), address.get(), address.size));
}

void send_datagram(const char* target) {
  SocketAddress address(target);
  must(sendto(open_socket(address, SOCK_DGRAM), "x", 1, 0, address.get(), address.size));
}

void listen_at(const char* target) {
  SocketAddress address(target);
  const int server = open_socket(address, SOCK_STREAM);
  must(bind(server, address.get(), address.size));
  must(listen(server, 1));
}

void say_ready_and_stay() {
  must(write(STDOUT_FILENO, "r", 1));
  while (true) pause();
}

void daemonise() {
  if (must(fork()) != 0) _exit(0);
  setsid();
}

void print_socket_device(const char*) {
  char device[16] = {};
  socklen_t size = sizeof device;
  const int descriptor = must(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  must(getsockopt(descriptor, SOL_SOCKET, SO_BINDTODEVICE, device, &size));
  std::printf("%s%s%s", device, fcntl(descriptor, F_GETFD) & FD_CLOEXEC ? " cloexec" : "",
              fcntl(descriptor, F_GETFL) & O_NONBLOCK ? " nonblock" : "");
}

void kill_own_copies(const char*) {
  using Killer = int (*)(pid_t);
  for (const Killer send : {+[](pid_t copy) { return kill(copy, SIGKILL); },
                            +[](pid_t copy) { return tgkill(copy, copy, SIGKILL); },
                            +[](pid_t copy) { return killpg(copy, SIGKILL); }}) {
    const pid_t copy = must(syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0));
    if (copy == 0) {
      for (;;) pause();
    }
    must(setpgid(copy, copy));
    must(send(copy));
    must(waitpid(copy, nullptr, 0));
  }
}

void use_desktop_facilities(const char* folder) {
  must(inotify_add_watch(must(inotify_init()), folder, IN_CREATE));
  const int memory = must(memfd_create("subject", 0));
  must(ftruncate(memory, 1));
  must(fchmod(memory, 0600));
  int master = 0;
  int terminal = 0;
  must(openpty(&master, &terminal, nullptr, nullptr, nullptr));
  must(fchmod(terminal, 0600));
  must(open("/proc/self/maps", O_RDONLY));
  must(open("/dev/urandom", O_RDONLY));
  must(open("/dev/null", O_WRONLY | O_CREAT | O_TRUNC, 0600));
}

// Leaves a daemon that makes its folder again and again, for as long as it lives.
void litter(const char* folder) {
  daemonise();
  const std::string locked = std::string(folder) + "/locked";
  must(mkdir(locked.c_str(), 0700));
  must(creat((locked + "/file").c_str(), 0));
  must(chmod(locked.c_str(), 0));
  if (must(fork()) == 0) say_ready_and_stay();
  while (true) {
    mkdir(folder, 0700);
    close(creat((std::string(folder) + "/busy").c_str(), 0600));
  }
}

void leave_orphans(const char* count) {
  for (int orphan = std::atoi(count); orphan > 0; --orphan) {
    if (must(fork()) == 0) _exit(0);
  }
  must(write(STDOUT_FILENO, "r", 1));
}

void exit_as_daemon(const char* code) {
  const pid_t parent = getpid();
  daemonise();
  while (getppid() == parent) sched_yield();
  _exit(std::atoi(code));
}

const std::map<std::string, void (*)(const char*)> actions{
    {"read", [](const char* file) { must(open(file, O_RDONLY)); }},
    {"write", [](const char* file) { must(write(must(creat(file, 0600)), "changed", 7)); }},
    {"remove", [](const char* file) { must(unlink(file)); }},
    {"truncate", [](const char* file) { must(truncate(file, 0)); }},
    {"truncate-by-opening", [](const char* file) { must(open(file, O_RDONLY | O_TRUNC)); }},
    {"chmod", [](const char* file) { must(chmod(file, 0700)); }},
    {"lchmod", [](const char* file) { must(lchmod(file, 0700)); }},
    {"fchmod", [](const char* file) { must(fchmod(must(open(file, O_RDONLY)), 0700)); }},
    {"chown", [](const char* file) { must(chown(file, getuid(), getgid())); }},
    {"touch", [](const char* file) { must(utimensat(AT_FDCWD, file, nullptr, 0)); }},
    {"ftouch", [](const char* file) { must(futimens(must(open(file, O_RDONLY)), nullptr)); }},
    {"connect", connect_to},
    {"connect-undumpable", [](const char* target) { prctl(PR_SET_DUMPABLE, 0), connect_to(target); }},
    {"send-datagram", send_datagram},
    {"serve", [](const char* target) { listen_at(target), say_ready_and_stay(); }},
    {"print-socket-device", print_socket_device},
    {"kill", [](const char* process) { must(kill(std::atoi(process), SIGKILL)); }},
    {"tgkill", [](const char* process) { must(tgkill(std::atoi(process), std::atoi(process), SIGKILL)); }},
    {"killpg", [](const char* group) { must(killpg(std::atoi(group), SIGKILL)); }},
    {"renice", [](const char* process) { must(setpriority(PRIO_PROCESS, std::atoi(process), PRIO_MAX)); }},
    {"kill-own-copies", kill_own_copies},
    {"use-desktop-facilities", use_desktop_facilities},
    {"stay-as-daemon", [](const char*) { daemonise(), say_ready_and_stay(); }},
    {"exit-as-daemon", exit_as_daemon},
    {"leave-orphans", leave_orphans},
    {"litter", litter},
};

}  // namespace

int main(int argc, char** argv) { actions.at(argv[1])(argc > 2 ? argv[2] : ""); }
