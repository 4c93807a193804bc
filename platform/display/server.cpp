#include "platform/display/server.h"

#include <sys/mman.h>

#include <array>
#include <cstdlib>
#include <format>

#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/hash.h"
#include "engine/support/text.h"
#include "platform/probe/channel.h"
#include "platform/probe/wire.h"
#include "platform/process/sockets.h"
#include "platform/process/tool.h"

namespace dart {
namespace {

using namespace std::chrono_literals;

constexpr auto server_timeout = 60s;

Command server_command(const std::filesystem::path& link, const std::filesystem::path& hook,
                       DisplayOptions options) {
  const bool visible = options.visible;
  const auto program = find_program(visible ? "Xephyr" : "Xvfb");
  if (!program) {
    throw Error("{} was not found on PATH: install it (on Debian, the package {})",
                visible ? "Xephyr" : "Xvfb", visible ? "xserver-xephyr" : "xvfb");
  }
  // The hook moves the socket into `link`, so the number only names the keymap that the server compiles,
  // which two servers must not share. -displayfd keeps it from taking a lock in /tmp.
  const auto number = 10'000 + hash_of(link.string()) % 1'000'000'000;
  // Shared memory would not be rewound, and nor would the threads that Mesa likes to start.
  Command command{.arguments = {program->string(),
                                std::format(":{}", number),
                                "-displayfd",
                                "1",
                                "-nolisten",
                                "unix",
                                "-nolisten",
                                "tcp",
                                "-noreset",
                                "-dumbSched",
                                "-s",
                                "0",
                                "-dpi",
                                "96",
                                "-fp",
                                "built-ins",
                                "-extension",
                                "MIT-SHM",
                                options.opengl ? "+extension" : "-extension",
                                "GLX"},
                  .environment = {{"LD_PRELOAD", hook.string()},
                                  {protocol::link_variable, link.string()},
                                  {"GLIBC_TUNABLES", protocol::glibc_tunables},
                                  {"LP_NUM_THREADS", "0"},
                                  {"MESA_SHADER_CACHE_DISABLE", "true"}},
                  .directory = "/"};
  const auto screen = visible ? std::vector<std::string>{"-screen", "1280x1024x24", "-title", "dart-ci"}
                              : std::vector<std::string>{"-screen", "0", "1280x1024x24", "-nocursor"};
  command.arguments.insert(command.arguments.end(), screen.begin(), screen.end());
  for (const char* name : {"PATH", "DISPLAY", "XAUTHORITY", "HOME"}) {
    if (const char* value = std::getenv(name)) command.environment[name] = value;
  }
  return command;
}

}  // namespace

DisplayServer::DisplayServer(const std::filesystem::path& link, const std::filesystem::path& hook,
                             DisplayOptions options) {
  for (const char* socket : {protocol::hook_socket, protocol::display_socket})
    std::filesystem::remove(link.string() + socket);
  const Descriptor listener = listen_at(link.string() + protocol::hook_socket);
  const Descriptor output(memfd_create("output", MFD_CLOEXEC));
  const Command command = server_command(link, hook, options);
  enclosure_.start(command, output.get());
  if (wait_for_any(std::array{listener.get(), enclosure_.exit_descriptor()},
                   std::chrono::steady_clock::now() + server_timeout) != 0) {
    throw Error("{} did not start. It printed:\n{}", command.arguments.front(),
                printable(read_file(std::format("/proc/self/fd/{}", output.get()))));
  }
  hook_ = accept_from(listener);
  connection_.emplace(link.string() + protocol::display_socket);
}

bool DisplayServer::save() {
  const unsigned requests = connection_->sync();
  const bool saved = ask(protocol::Request::save, saved_at_.size());
  if (saved) saved_at_.push_back(requests);
  return saved;
}

bool DisplayServer::save_initial_state() try {
  if (!save()) return false;
  return_to(0);
  return true;
} catch (const Error&) {
  return false;
}

void DisplayServer::return_to(std::size_t point) {
  const unsigned requests = connection_->sync();
  ask(protocol::Request::leave, point);
  while (XReply<xcb_generic_event_t>(xcb_poll_for_queued_event(connection_->get()))) {
  }
  saved_at_.resize(point + 1);
  connection_->pad_requests(requests - saved_at_.back());
}

bool DisplayServer::ask(protocol::Request request, std::size_t point) {
  std::string reply;
  if (!wire::send_message(hook_.get(), wire::Writer().put(request).put(static_cast<int>(point)).bytes()) ||
      wait_for_any(std::array{hook_.get()}, std::chrono::steady_clock::now() + server_timeout) != 0 ||
      !wire::receive_message(hook_.get(), reply)) {
    throw Error("the private X server has stopped: was it killed, or did memory run out?");
  }
  return wire::Reader(reply).get<protocol::Reply>() == protocol::Reply::done;
}

}  // namespace dart
