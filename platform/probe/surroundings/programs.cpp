// Notes the programs that the application tries to start, whether or not they are installed.
#include <spawn.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "platform/probe/interpose.h"
#include "platform/probe/link.h"
#include "platform/probe/modules.h"
#include "platform/probe/process.h"
#include "platform/probe/snapshot/image_loaders.h"

namespace dart::probe {
namespace {

// What the application's children start in turn is their own affair.
constinit bool is_own_image = false;

__attribute__((constructor)) void find_own_image() { is_own_image = !is_bystander(); }

// It runs between fork and exec, so it only writes to the board.
void note_started(std::string_view program) {
  protocol::Board& run = board();
  if (!is_own_image || !run.claimed || is_image_loader(program)) return;
  const std::string_view name = program.substr(program.rfind('/') + 1);
  const std::string_view noted(run.started.data(),
                               std::min<std::size_t>(run.started_size, run.started.size()));
  // A search along PATH tries many times, and how many depends on the machine.
  if (noted.size() > name.size() && noted.substr(0, noted.size() - 1).ends_with(name)) return;
  const std::size_t at = run.started_size.fetch_add(name.size() + 1);
  if (at + name.size() < run.started.size())
    run.started[at + name.copy(&run.started[at], name.size())] = '\0';
}

void note_started(const char* program, char* const* arguments) {
  // GLib opens links through a launcher, which differs between its versions.
  for (char* const* argument = arguments; argument != nullptr && *argument != nullptr; ++argument) {
    if (board().signs.chromium && std::string_view(*argument).starts_with("--type=")) return;
    if (std::string_view(*argument).ends_with("xdg-open")) program = *argument;
  }
  note_started(program);
  const std::string_view path = program;
  if (is_own_image && dart::probe::board().claimed && path.contains('/') && !path.starts_with("/usr/") &&
      !path.starts_with("/bin/") && !path.ends_with("xdg-open"))
    dart::probe::board().has_own_child = true;
}

void note_shell_command(std::string_view command) { note_started(command.substr(0, command.find(' '))); }

}  // namespace

INTERPOSED int execve(const char* path, char* const* arguments, char* const* environment) noexcept {
  note_started(path, arguments);
  return REAL(execve)(path, arguments, environment);
}

INTERPOSED int execv(const char* path, char* const* arguments) noexcept {
  return execve(path, arguments, environ);
}

INTERPOSED int execvpe(const char* name, char* const* arguments, char* const* environment) noexcept {
  note_started(name, arguments);
  return REAL(execvpe)(name, arguments, environment);
}

INTERPOSED int execvp(const char* name, char* const* arguments) noexcept {
  return execvpe(name, arguments, environ);
}

INTERPOSED int posix_spawn(pid_t* child, const char* path, const posix_spawn_file_actions_t* actions,
                           const posix_spawnattr_t* attributes, char* const* arguments,
                           char* const* environment) {
  note_started(path, arguments);
  return REAL(posix_spawn)(child, path, actions, attributes, arguments, environment);
}

INTERPOSED int posix_spawnp(pid_t* child, const char* name, const posix_spawn_file_actions_t* actions,
                            const posix_spawnattr_t* attributes, char* const* arguments,
                            char* const* environment) {
  note_started(name, arguments);
  return REAL(posix_spawnp)(child, name, actions, attributes, arguments, environment);
}

INTERPOSED int system(const char* command) {
  if (command != nullptr) note_shell_command(command);
  return REAL(system)(command);
}

INTERPOSED FILE* popen(const char* command, const char* mode) {
  note_shell_command(command);
  return REAL(popen)(command, mode);
}

}  // namespace dart::probe

INTERPOSED pid_t fork() noexcept {
  if (dart::probe::is_application_code(__builtin_return_address(0)))
    dart::probe::board().has_own_child = true;
  return REAL(fork)();
}
