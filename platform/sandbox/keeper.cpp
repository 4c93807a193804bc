#include "platform/sandbox/keeper.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <csignal>
#include <deque>
#include <span>
#include <utility>

#include "platform/probe/channel.h"
#include "platform/process/child_process.h"
#include "platform/process/descendants.h"
#include "platform/process/janitor.h"
#include "platform/process/own_program.h"
#include "platform/process/shared_segments.h"
#include "platform/process/socket_pair.h"
#include "platform/process/system_error.h"
#include "platform/sandbox/enclosure.h"
#include "platform/sandbox/keeper_protocol.h"
#include "platform/sandbox/launch.h"

namespace dart {
namespace {

constexpr int request_socket = STDIN_FILENO;
constexpr int exit_socket = STDOUT_FILENO;

Descriptor watch_children() {
  // If it came ignored, the kernel would reap them unreported.
  signal(SIGCHLD, SIG_DFL);
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  return Descriptor(checked(signalfd(-1, &signals, SFD_CLOEXEC), "watch for exits"));
}

bool has_children() {
  siginfo_t ignored{};
  return waitid(P_ALL, 0, &ignored, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0;
}

class Keeper {
 public:
  explicit Keeper(const SandboxPolicy& policy) {
    if (policy.kind != SandboxKind::none) confinement_.emplace(policy);
    for (const auto& folder : policy.writable) janitor_delays_.push_back(delay_janitor(folder));
  }
  ~Keeper() { end_all(); }

  void serve() {
    while (true) {
      std::vector<pollfd> watched{{request_socket, POLLIN},
                                  {child_signals_.get(), POLLIN},
                                  {unsent_exits_.empty() ? -1 : exit_socket, POLLOUT}};
      for (const Descriptor& listener : listeners_) watched.push_back({listener.get(), POLLIN});
      checked(TEMP_FAILURE_RETRY(poll(watched.data(), watched.size(), -1)), "wait for requests");
      supervise(std::span(watched).last(listeners_.size()));
      if (watched[1].revents) reap();
      send_exits();
      if (watched[0].revents && !answer_request()) return;
    }
  }

 private:
  bool answer_request() {
    Descriptor output;
    std::string request;
    if (!receive_descriptor(request_socket, output) || !wire::receive_message(request_socket, request))
      return false;
    const KeeperReply reply =
        request == end_all_request ? end_all() : start(decode_command(request), std::move(output));
    return wire::send_message(request_socket, encode(reply));
  }

  KeeperReply start(const Command& command, Descriptor output) {
    try {
      auto [process, listener] = launch(command, output.get(), confinement_);
      if (listener) listeners_.push_back(std::move(listener));
      return {.started = process};
    } catch (const Error& error) {
      return {.error = error.what()};
    }
  }

  KeeperReply end_all() {
    for (const pid_t process : descendants()) family_.insert(process);
    end_descendants();
    remove_segments_of(std::exchange(family_, {}));
    listeners_.clear();
    unsent_exits_.clear();
    return {};
  }

  void supervise(std::span<const pollfd> polled) {
    for (const pollfd& listener : polled) {
      if (listener.revents & POLLIN) confinement_->filter().answer_held_call(listener.fd);
      // The last process with that filter is gone.
      if (listener.revents & POLLHUP)
        std::erase_if(listeners_, [&](auto& own) { return own.get() == listener.fd; });
    }
  }

  void reap() {
    signalfd_siginfo ignored{};
    checked(read(child_signals_.get(), &ignored, sizeof ignored), "read a signal");
    int status = 0;
    for (pid_t child = 0; (child = waitpid(-1, &status, WNOHANG | __WALL)) > 0;) {
      family_.insert(child);
      // A child that asks to be traced by its parent reports its stops too.
      if (!WIFSTOPPED(status)) unsent_exits_.push_back({child, decode_wait_status(status), !has_children()});
    }
  }

  // Never blocks: dart-ci may not be reading exits while it waits for a reply.
  void send_exits() {
    while (!unsent_exits_.empty() && send(exit_socket, &unsent_exits_.front(), sizeof(Enclosure::Exit),
                                          MSG_DONTWAIT | MSG_NOSIGNAL) > 0) {
      unsent_exits_.pop_front();
    }
  }

  Descriptor child_signals_ = watch_children();
  std::optional<Confinement> confinement_;
  std::vector<Descriptor> listeners_;
  std::vector<Descriptor> janitor_delays_;
  std::deque<Enclosure::Exit> unsent_exits_;
  std::set<pid_t> family_;  // since all were last ended
};

}  // namespace

int run_keeper() {
  become_guardian("dart-keeper");
  checked(prctl(PR_SET_CHILD_SUBREAPER, 1), "adopt orphaned processes");

  std::string policy;
  if (!wire::receive_message(request_socket, policy)) return EXIT_FAILURE;
  Keeper keeper(decode_policy(policy));
  // Hides the keeper's memory and descriptors from the programs that it starts.
  prctl(PR_SET_DUMPABLE, 0);
  if (wire::send_message(request_socket, encode(KeeperReply{}))) keeper.serve();
  return EXIT_SUCCESS;
}

}  // namespace dart
