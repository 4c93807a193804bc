#include "platform/probe/chromium.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <span>
#include <string_view>
#include <vector>

#include "platform/probe/interpose.h"
#include "platform/probe/link.h"
#include "platform/probe/proc_files.h"
#include "platform/probe/time/shared_clock.h"

namespace dart::probe {
namespace {

// Its own sandbox cannot start inside dart-ci's, and a zygote's children would have no thread for the clock.
constexpr auto switches = std::to_array<const char*>(
    {"--force-renderer-accessibility", "--no-sandbox", "--no-zygote", "--disable-gpu", "--in-process-gpu",
     "--disable-software-rasterizer", "--ozone-platform=x11", "--force-prefers-reduced-motion",
     "--disable-smooth-scrolling", "--no-first-run", "--no-default-browser-check",
     "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
     "--disable-hang-monitor", "--test-type", "--password-store=basic"});

enum class Kind { unknown, other, browser, helper };

using Path = std::array<char, PATH_MAX>;

// It allocates nothing, since an allocator may be what first asks for the time.
Kind find_kind() {
  Path program{};
  const ssize_t size = readlink("/proc/self/exe", program.data(), program.size() - NAME_MAX);
  const std::string_view path(program.data(), std::max<ssize_t>(size, 0));
  const std::size_t name = path.rfind('/') + 1;
  if (path.ends_with("crashpad_handler") || path.ends_with("sandbox")) return Kind::other;
  const auto is_beside = [&](std::string_view file) {
    program[name + file.copy(&program[name], file.size())] = '\0';
    return access(program.data(), F_OK) == 0;
  };
  // A program that merely embeds it has a toolkit of its own.
  if (!is_beside("chrome_100_percent.pak") || is_beside("libcef.so")) return Kind::other;
  if (std::getenv("ELECTRON_RUN_AS_NODE") != nullptr) return Kind::other;
  const std::string_view arguments = read_proc_file(program, "/proc/self/cmdline");
  return arguments.find("--type=") == std::string_view::npos ? Kind::browser : Kind::helper;
}

Kind own_kind() {
  static constinit Kind kind = Kind::unknown;
  if (kind == Kind::unknown) kind = find_kind();
  return kind;
}

__attribute__((constructor)) void prepare_chromium(int count, char** given) {
  if (is_chromium_helper()) return follow_shared_clock();
  if (own_kind() != Kind::browser || board().claimed) return;
  board().signs.chromium = true;
  // dart-ci starts it again.
  while (!board().through_at_spi) pause();
  std::vector<const char*> arguments(given, given + count);
  if (std::string_view(arguments.back()) == switches.back()) return;
  arguments.insert(arguments.end(), switches.begin(), switches.end());
  arguments.push_back(nullptr);
  Path program{};
  if (readlink("/proc/self/exe", program.data(), program.size() - 1) > 0)
    REAL(execve)(program.data(), const_cast<char**>(arguments.data()), environ);
}

}  // namespace

bool is_chromium_helper() { return own_kind() == Kind::helper && board().signs.chromium; }

void record_helper_signal(int signal) {
  if (own_kind() == Kind::browser && signal != SIGKILL && signal != SIGTERM && signal != SIGPIPE)
    board().signs.helper_signal = signal;
}

}  // namespace dart::probe
