#include "platform/probe/surroundings/randomness.h"

#include <fcntl.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdio>
#include <random>
#include <string_view>

#include "platform/probe/interpose.h"
#include "platform/probe/link.h"
#include "platform/probe/process.h"

namespace dart::probe {
namespace {

struct Source {
  // The GUI thread has a stream of its own, which the timing of other threads cannot shift.
  std::atomic<std::uint64_t> gui_draws;
  std::atomic<std::uint64_t> other_draws;

  ssize_t draw(std::span<char> bytes) {
    std::mt19937_64 generator(++(is_gui_thread() ? gui_draws : other_draws) +
                              (static_cast<std::uint64_t>(dart::probe::board().restart_count) << 40));
    std::ranges::generate(bytes, [&] { return static_cast<char>(generator()); });
    return std::ssize(bytes);
  }
};

constinit Source library{0, std::uint64_t{1} << 32};
constinit Source device{std::uint64_t{2} << 32, std::uint64_t{3} << 32};

// The C library reads a stream from within. It has a descriptor too, since std::ifstream reads that.
FILE* open_stream() {
  const auto read = [](void* /*cookie*/, char* bytes, std::size_t size) {
    return library.draw({bytes, size});
  };
  const auto release = [](void* cookie) {
    return close(static_cast<int>(reinterpret_cast<std::intptr_t>(cookie)));
  };
  const std::intptr_t descriptor = open("/dev/urandom", O_RDONLY | O_CLOEXEC);
  FILE* stream = fopencookie(reinterpret_cast<void*>(descriptor), "r", {.read = read, .close = release});
  if (stream != nullptr && descriptor >= 0) stream->_fileno = static_cast<int>(descriptor);
  return stream;
}

// GLib's shared generator is not meant for secrets.
__attribute__((constructor)) void seed_glib() {
  if (void* set_seed = dlsym(RTLD_DEFAULT, "g_random_set_seed"))
    reinterpret_cast<void (*)(std::uint32_t)>(set_seed)(1 + dart::probe::board().restart_count);
}

}  // namespace

void fix_if_random(int descriptor, std::span<char> bytes) {
  struct stat status{};
  const bool is_random = REAL(fstat)(descriptor, &status) == 0 && S_ISCHR(status.st_mode) &&
                         (status.st_rdev == makedev(1, 8) || status.st_rdev == makedev(1, 9));
  if (is_random && !is_bystander()) device.draw(bytes);
}

INTERPOSED ssize_t getrandom(void* bytes, size_t size, unsigned flags) {
  return is_bystander() ? REAL(getrandom)(bytes, size, flags)
                        : library.draw({static_cast<char*>(bytes), size});
}

INTERPOSED int getentropy(void* bytes, size_t size) { return getrandom(bytes, size, 0) < 0 ? -1 : 0; }

// GLib seeds itself this way.
INTERPOSED FILE* fopen(const char* path, const char* mode) {
  const bool is_of_randomness = path != nullptr && std::string_view(path) == "/dev/urandom" && *mode == 'r';
  return is_of_randomness && !is_bystander() ? open_stream() : REAL(fopen)(path, mode);
}

INTERPOSED FILE* fopen64(const char* path, const char* mode) __attribute__((alias("fopen")));

}  // namespace dart::probe
