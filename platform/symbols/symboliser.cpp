#include "platform/symbols/symboliser.h"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>

#include "platform/symbols/debug_module.h"
#include "platform/symbols/places.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

// A runtime that is linked statically can be told only by the names of its functions.
bool is_sanitizer(const Frame& frame) {
  constexpr std::array libraries{"libasan.", "libhwasan.", "liblsan.",
                                 "libtsan.", "libubsan.",  "libclang_rt."};
  constexpr std::array functions{"__asan", "__hwasan", "__lsan",      "__msan",
                                 "__tsan", "__ubsan",  "__sanitizer", "__interceptor_"};
  return std::ranges::any_of(libraries, [&](const char* name) { return frame.module.starts_with(name); }) ||
         std::ranges::any_of(functions, [&](const char* name) { return frame.function.starts_with(name); });
}

// Resolves links, so that a project is recognised under any of its names.
fs::path real_path(const fs::path& file) {
  std::error_code failure;
  const fs::path real = fs::canonical(file, failure);
  return failure ? file : real;
}

}  // namespace

std::vector<Frame> symbolise(std::span<const CodeAddress> stack, const fs::path& project) {
  static std::mutex mutex;
  static std::map<fs::path, DebugModule> modules;
  const std::scoped_lock lock(mutex);

  const fs::path root = real_path(project);
  std::vector<Frame> frames;
  for (const CodeAddress& address : stack) {
    const fs::path binary = real_path(address.module);
    const DebugModule& module = modules.try_emplace(binary, binary).first->second;
    const bool own_module = !binary.empty() && (!is_system_library(binary) || module.is_program());
    for (SourcePosition& position : module.positions_at(address.offset)) {
      const fs::path file = position.file.is_absolute() ? real_path(position.file) : position.file;
      Frame frame{.function = std::move(position.function),
                  .module = address.module.filename(),
                  .file = project_relative(file, root),
                  .line = position.line};
      frame.own = own_module && !is_system_header(file, root) && !is_sanitizer(frame);
      if (frame.own && frame.function.empty()) frame.offset = address.offset;
      frames.push_back(std::move(frame));
    }
  }
  return frames;
}

}  // namespace dart
