#include "platform/sandbox/enclosure.h"

#include <fcntl.h>

#include <format>

#include "platform/probe/channel.h"
#include "platform/process/guardian.h"
#include "platform/process/own_program.h"
#include "platform/sandbox/bubblewrap.h"
#include "platform/sandbox/keeper.h"
#include "platform/sandbox/keeper_protocol.h"

namespace dart {
namespace {

Guardian start_keeper(const SandboxPolicy& policy, Descriptor exit_socket) {
  if (policy.kind != SandboxKind::namespaces)
    return Guardian(own_command(keeper_role), {.output = exit_socket.get()});
  // By descriptor, since the executable's folder may be hidden inside.
  const Descriptor executable(
      checked(open(own_executable, O_PATH | O_CLOEXEC), "open dart-ci's own executable"));
  const Command keeper = own_command(keeper_role, std::format("/proc/self/fd/{}", executable.get()));
  return Guardian(in_namespaces(keeper, policy),
                  {.output = exit_socket.get(), .inherited = executable.get()});
}

// The keeper has another working directory.
void make_absolute(std::vector<std::filesystem::path>& paths) {
  for (auto& path : paths) path = absolute(path);
}

}  // namespace

struct Enclosure::Keeper {
  explicit Keeper(const SandboxPolicy& policy)
      : sandboxed(policy.kind != SandboxKind::none), process(start_keeper(policy, std::move(exits.theirs))) {
    if (!exchange(encode(policy))) throw Error("the sandbox did not start: {}", process.last_words());
  }

  std::optional<KeeperReply> exchange(std::string_view message) {
    std::string reply;
    if (!wire::send_message(process.socket(), message) || !wire::receive_message(process.socket(), reply)) {
      return std::nullopt;
    }
    return decode_reply(reply);
  }

  KeeperReply ask(std::string_view request, int descriptor = -1) {
    const auto reply = send_descriptor(process.socket(), descriptor) ? exchange(request) : std::nullopt;
    if (!reply) throw lost();
    return *reply;
  }

  Error lost() { return Error("the process that keeps the sandbox is gone: {}", process.last_words()); }

  bool sandboxed;
  SocketPair exits{SOCK_SEQPACKET};
  Guardian process;
};

Enclosure::Enclosure(const SandboxPolicy& policy) {
  SandboxPolicy settled = policy;
  if (settled.kind == SandboxKind::automatic) settled.kind = choose_sandbox(settled.kind);
  make_absolute(settled.readable);
  make_absolute(settled.writable);
  keeper_ = std::make_unique<Keeper>(settled);
}

Enclosure::~Enclosure() = default;

pid_t Enclosure::start(const Command& command, int output) {
  const KeeperReply reply = keeper_->ask(encode(command), output);
  if (reply.error.empty()) return reply.started;
  throw Error(
      "{} did not start: {}{}", command.arguments.front(), reply.error,
      keeper_->sandboxed ? ". If the sandbox hides it, add its folder to application.allow.read" : "");
}

int Enclosure::exit_descriptor() const { return keeper_->exits.ours.get(); }

std::optional<Enclosure::Exit> Enclosure::next_exit() {
  Exit exit;
  const ssize_t size = recv(exit_descriptor(), &exit, sizeof exit, MSG_DONTWAIT);
  if (size == 0) throw keeper_->lost();
  return size > 0 ? std::optional(exit) : std::nullopt;
}

void Enclosure::end_all() {
  keeper_->ask(end_all_request);
  while (next_exit()) continue;
}

}  // namespace dart
