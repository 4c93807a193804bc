#include "platform/application/services.h"

#include <netinet/in.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <format>
#include <thread>

#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/text.h"
#include "platform/application/environment.h"
#include "platform/process/sockets.h"
#include "platform/process/tool.h"

namespace dart {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

sockaddr_in loopback(int port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

int free_port() {
  const Descriptor trial(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address = loopback(0);
  socklen_t size = sizeof address;
  if (bind(trial.get(), reinterpret_cast<sockaddr*>(&address), size) != 0 ||
      getsockname(trial.get(), reinterpret_cast<sockaddr*>(&address), &size) != 0) {
    throw Error("no port is free for a service on 127.0.0.1: is the loopback interface up?");
  }
  return ntohs(address.sin_port);
}

bool is_listening(int port) {
  const Descriptor trial(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in address = loopback(port);
  return connect(trial.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

}  // namespace

Services::Services(const LaunchPlan& plan, fs::path folder) : plan_(plan), folder_(std::move(folder)) {
  create_directory(folder_);
  if (plan.settings.services.empty()) return;
  for (const Service& service : plan.settings.services) {
    variables_[service.name + ".port"] = std::to_string(free_port());
    variables_[service.name + ".folder"] = folder_ / service.name;
  }
  SandboxPolicy policy = plan.settings.sandbox;
  policy.writable.push_back(folder_);
  enclosure_.emplace(policy);
}

void Services::prepare() {
  if (!enclosure_) return;
  const auto& services = plan_.settings.services;
  const auto can_reset = [](const Service& service) { return !service.reset.empty(); };
  if (!running_ || !std::ranges::all_of(services, can_reset)) start_all();
  for (const Service& service : services) {
    if (can_reset(service) && !run(service, service.reset)) fail(service, "could not be reset");
  }
}

void Services::start_all() {
  enclosure_->end_all();
  output_ = Descriptor(memfd_create("output", MFD_CLOEXEC));
  for (const Service& service : plan_.settings.services) {
    remove_all(folder_ / service.name);
    create_directory(folder_ / service.name);
    start(service, service.command);
    await_ready(service);
  }
  running_ = true;
}

pid_t Services::start(const Service& service, const std::vector<std::string>& command) {
  Command launch{.environment = plain_environment(plan_.settings), .directory = plan_.settings.project};
  for (const std::string& argument : command) launch.arguments.push_back(substitute(argument, variables_));
  for (auto& [name, value] : launch.environment) value = substitute(value, variables_);
  launch.environment["HOME"] = launch.environment["TMPDIR"] = folder_ / service.name;
  const auto program = find_program(launch.arguments.front());
  if (!program) fail(service, std::format("needs {}, which was not found", launch.arguments.front()));
  launch.arguments.front() = *program;
  return enclosure_->start(launch, output_.get());
}

bool Services::run(const Service& service, const std::vector<std::string>& command) {
  const pid_t process = start(service, command);
  const Deadline deadline = std::chrono::steady_clock::now() + plan_.settings.start_timeout;
  while (wait_for_any(std::array{enclosure_->exit_descriptor()}, deadline) == 0) {
    const auto exit = enclosure_->next_exit();
    if (exit && exit->process == process) return exit->status.code == 0 && exit->status.signal == 0;
  }
  fail(service, std::format("did not let `{}` finish in time", command.front()));
}

// Nothing announces that a service is ready, so this is the one place where dart-ci asks again and again.
void Services::await_ready(const Service& service) {
  const Deadline deadline = std::chrono::steady_clock::now() + plan_.settings.start_timeout;
  const int port = std::stoi(variables_.at(service.name + ".port"));
  for (auto pause = 1ms; !(service.ready.empty() ? is_listening(port) : run(service, service.ready));) {
    const auto exit = enclosure_->next_exit();
    if (exit && exit->last) fail(service, "ended before it was ready");
    if (std::chrono::steady_clock::now() > deadline) {
      fail(service,
           service.ready.empty()
               ? std::format(
                     "did not listen on ${{{}.port}} in time (give it that port, or a `ready` command)",
                     service.name)
               : "was not ready in time");
    }
    std::this_thread::sleep_for(pause = std::min(pause * 2, 50ms));
  }
}

void Services::fail(const Service& service, std::string_view what) const {
  constexpr std::size_t shown = 2000;
  const std::string output = read_file(std::format("/proc/self/fd/{}", output_.get()));
  throw Error("the service {} {}. The services printed:\n{}", service.name, what,
              printable(output.substr(output.size() - std::min(output.size(), shown))));
}

}  // namespace dart
