#include "platform/application/probe_session.h"

#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <format>
#include <fstream>
#include <limits>
#include <utility>

#include "engine/support/error.h"
#include "engine/support/text.h"
#include "platform/application/fault_messages.h"
#include "platform/probe/channel.h"
#include "platform/process/proc_files.h"

namespace dart {
namespace {

using namespace std::chrono_literals;
using protocol::Reply;
using protocol::Request;

Deadline in(std::chrono::milliseconds time) { return std::chrono::steady_clock::now() + time; }

// An original has no other child that lives. One that has ended has no memory.
pid_t copy_of(pid_t original) {
  for (const int thread : numbered_entries(std::format("/proc/{}/task", original))) {
    std::ifstream children(std::format("/proc/{}/task/{}/children", original, thread));
    for (pid_t child = 0; children >> child;) {
      if (proc_field(std::format("/proc/{}/status", child), "VmSize:")) return child;
    }
  }
  return 0;
}

}  // namespace

bool ProbeSession::await_window(Deadline deadline, const std::function<bool()>& is_in_vain) {
  for (std::optional<ExitStatus> first_exit;;) {
    const int ready = wait_for_any(
        std::array{around_.listener.get(), around_.enclosure.exit_descriptor(), around_.output.reading_end()},
        std::min(deadline, in(50ms)));
    if (ready < 0 && (in(0ms) >= deadline || is_in_vain())) return false;
    if (ready == 2) around_.output.absorb();
    if (const auto exit = ready == 1 ? around_.enclosure.next_exit() : std::nullopt) {
      // A program that puts itself in the background exits with 0 first.
      if (!first_exit || (first_exit->code == 0 && first_exit->signal == 0)) first_exit = exit->status;
      if (exit->last) end_with(announced_ ? announced_ : first_exit);
    }
    if (ready != 0) continue;
    socket_ = accept_from(around_.listener);
    if (!wire::receive_message(socket_.get(), message_)) continue;
    wire::Reader message(message_);
    const auto kind = message.get<Reply>();
    if (kind == Reply::hello) {
      own_pid_ = message.get<pid_t>();
      toolkit_ = message.text();
      announced_.reset();
      stack_.clear();
      uncaught_.clear();
      // Its first `done`, which follows at once, says that it is listening.
      Reply done{};
      return await_reply(deadline, done).has_value();
    }
    note_last_words(kind, message);
  }
}

wire::Reader ProbeSession::ask(const wire::Writer& request) {
  wire::send_message(socket_.get(), request.bytes());
  Reply kind{};
  return demand_reply(kind);
}

wire::Reader ProbeSession::demand_reply(Reply& kind) {
  const Deadline deadline = in(around_.step_timeout);
  std::optional<std::int64_t> first_size;
  while (in(0ms) < deadline) {
    if (auto reply = await_reply(std::min(deadline, in(50ms)), kind)) return *reply;
    const std::int64_t megabytes =
        proc_field(std::format("/proc/{}/status", process()), "RssAnon:").value_or(0) / 1000;
    if (!first_size) first_size = megabytes;
    if (around_.step_megabytes > 0 && std::cmp_greater(megabytes - *first_size, around_.step_megabytes))
      give_up(std::format("no answer while it took {} MB more memory", around_.step_megabytes));
  }
  give_up(describe_timeout(around_.step_timeout));
}

std::optional<wire::Reader> ProbeSession::await_reply(Deadline deadline, Reply& kind) {
  for (;;) {
    const int ready = wait_for_any(
        std::array{socket_.get(), around_.enclosure.exit_descriptor(), around_.output.reading_end()},
        deadline);
    if (ready < 0) return std::nullopt;
    if (ready == 2) around_.output.absorb();
    if (const auto exit = ready == 1 ? around_.enclosure.next_exit() : std::nullopt;
        exit && exit->process == own_pid_) {
      gone_ = true;
      end_with(exit->status);
    }
    if (ready != 0) continue;
    if (!wire::receive_message(socket_.get(), message_)) {
      gone_ = true;
      end_with(announced_ ? announced_ : await_exit());
    }
    wire::Reader message(message_);
    kind = message.get<Reply>();
    if (kind == Reply::done || kind == Reply::refused) return message;
    if (kind == Reply::ended) {
      const int status = message.get<int>();
      --copies_;
      wire::send_message(socket_.get(), wire::Writer().put(Request::acknowledge).bytes());
      end_with(ExitStatus{WEXITSTATUS(status), WIFSIGNALED(status) ? WTERMSIG(status) : 0});
    }
    note_last_words(kind, message);
    if (!hang_.empty()) kill(process(), SIGKILL);
  }
}

void ProbeSession::note_last_words(Reply kind, wire::Reader& message) {
  if (kind == Reply::managed_fault) {
    announced_ = ExitStatus{.signal = SIGKILL};
    uncaught_ = printable(message.text());
    stack_ = read_managed_stack(message, around_.project);
    return;
  }
  const int number = message.get<int>();
  if (kind == Reply::exiting) {
    announced_ = ExitStatus{.code = number & 0xff};
    const bool stays = message.get<bool>();
    last_hits_ = around_.counters.read(message);
    if (stays) end_with(announced_);
    return;
  }
  announced_ = ExitStatus{.signal = number};
  stack_ = read_native_stack(message, around_.project);
}

// The application may be the child of a wrapper script, whose own status then tells what happened.
std::optional<ExitStatus> ProbeSession::await_exit() {
  if (wait_for_any(std::array{around_.enclosure.exit_descriptor()}, in(around_.step_timeout)) < 0)
    return std::nullopt;
  const auto exit = around_.enclosure.next_exit();
  if (!exit) return std::nullopt;
  constexpr int shell_signal_base = 128;
  const bool by_shell = exit->process != own_pid_ && exit->status.code > shell_signal_base;
  return by_shell ? ExitStatus{.signal = exit->status.code - shell_signal_base} : exit->status;
}

void ProbeSession::end_with(std::optional<ExitStatus> status) {
  ApplicationEnded ended{.status = status ? status->code : 0, .hits = std::exchange(last_hits_, {})};
  if (!hang_.empty()) {
    ended.fault = Fault{Fault::Kind::hang, hang_};
  } else if (!uncaught_.empty()) {
    ended.fault = Fault{Fault::Kind::crash, "an uncaught " + uncaught_};
  } else if (!status || status->signal != 0) {
    ended.fault =
        Fault{Fault::Kind::crash, status ? get_signal_name(status->signal) : "an end without a status"};
  }
  if (ended.fault) ended.fault->stack = std::move(stack_);
  stack_.clear();
  uncaught_.clear();
  announced_.reset();
  hang_.clear();
  throw ended;  // NOLINT(hicpp-exception-baseclass): it is an outcome, and no error
}

void ProbeSession::give_up(std::string reason) {
  hang_ = std::move(reason);
  const pid_t stuck = process();
  // It is killed as soon as it has sent its stack, or if it does not.
  for (const int signal : {SIGRTMAX - protocol::stack_signal_offset, SIGKILL}) {
    if (stuck > 0) tgkill(stuck, stuck, signal);
    const Deadline deadline = in(signal == SIGKILL ? 60s : 3s);
    for (Reply kind{}; await_reply(deadline, kind);) {
    }
  }
  throw Error("the application hangs, and its process {} cannot be killed", stuck);
}

pid_t ProbeSession::process() const {
  ucred peer{};
  socklen_t size = sizeof peer;
  getsockopt(socket_.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size);
  pid_t process = peer.pid;
  for (int copy = 0; copy < copies_ && process > 0; ++copy) process = copy_of(process);
  // Zero would mean dart-ci's own process group.
  return process > 0 ? process : std::numeric_limits<pid_t>::max();
}

std::string ProbeSession::await_saving(const wire::Writer& request) {
  wire::send_message(socket_.get(), request.bytes());
  Reply kind{};
  wire::Reader reply = demand_reply(kind);
  if (kind == Reply::refused) return std::string(reply.text());
  copies_ = reply.get<int>();
  return {};
}

std::string ProbeSession::save(int point, bool with_self_test) {
  return await_saving(wire::Writer().put(Request::save).put(point).put(with_self_test));
}

int ProbeSession::leave_for(int point) {
  for (;;) {
    if (gone_) end_with(std::nullopt);
    try {
      return ask(wire::Writer().put(Request::leave).put(point)).get<int>();
    } catch (const ApplicationEnded&) {
      // Its original is asked next.
    }
  }
}

bool ProbeSession::restore(bool files_were_put_back) {
  return await_saving(wire::Writer().put(Request::restore).put(files_were_put_back)).empty();
}

}  // namespace dart
