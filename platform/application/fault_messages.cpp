#include "platform/application/fault_messages.h"

#include <algorithm>
#include <cstring>
#include <format>

#include "engine/support/files.h"
#include "engine/support/text.h"
#include "platform/probe/protocol.h"
#include "platform/symbols/places.h"
#include "platform/symbols/symboliser.h"

namespace dart {

std::string get_signal_name(int signal) {
  const char* name = sigabbrev_np(signal);
  return name == nullptr ? std::format("signal {}", signal) : std::format("SIG{}", name);
}

std::string describe_timeout(std::chrono::milliseconds timeout) {
  return std::format("no answer for {:g}s", std::chrono::duration<double>(timeout).count());
}

std::vector<Frame> read_native_stack(wire::Reader& message, const std::filesystem::path& project) {
  std::vector<CodeAddress> addresses;
  while (!message.done()) addresses.push_back({message.text(), message.get<std::uint64_t>()});
  std::vector<Frame> stack = symbolise(addresses, project);
  // How the process came to raise its signal says nothing about why.
  const auto is_plumbing = [](const Frame& frame) {
    return frame.function == "abort" || frame.module.contains("san.so");
  };
  const auto first_own = std::ranges::find(stack, true, &Frame::own);
  stack.erase(stack.begin(),
              std::find_if(std::reverse_iterator(first_own), stack.rend(), is_plumbing).base());
  return stack;
}

std::vector<Frame> read_managed_stack(wire::Reader& message, const std::filesystem::path& project) {
  std::vector<Frame> stack;
  while (!message.done()) {
    stack.push_back({printable(message.text()), printable(message.text()),
                     printable(project_relative(message.text(), project).native()), message.get<int>(),
                     message.get<bool>()});
  }
  return stack;
}

std::optional<Fault> take_survived_fault(const std::filesystem::path& link_directory,
                                         const std::filesystem::path& project,
                                         std::chrono::milliseconds step_timeout) {
  const std::filesystem::path file = link_directory.native() + protocol::fault_file;
  // The application can write to the directory, and a symbolic link could lead out of the sandbox.
  const std::string bytes = is_regular_file(symlink_status(file)) ? read_file(file) : "";
  if (bytes.empty()) return std::nullopt;
  remove(file);

  wire::Reader message(bytes);
  Fault fault{.is_fatal = false};
  const auto kind = message.get<protocol::Reply>();
  if (kind == protocol::Reply::managed_fault) {
    fault.summary = "an uncaught " + printable(message.text());
    fault.stack = read_managed_stack(message, project);
    return fault;
  }
  if (kind == protocol::Reply::child_fault) {
    const std::string signal = get_signal_name(message.get<int>());
    const std::filesystem::path program = message.text();
    fault.summary = std::format("{} in a child process{}", signal,
                                program.empty() ? "" : " (" + printable(program.filename().native()) + ")");
  } else {
    fault.kind = Fault::Kind::hang;
    fault.summary = describe_timeout(step_timeout) + " while it slept";
  }
  fault.stack = read_native_stack(message, project);
  return fault;
}

}  // namespace dart
