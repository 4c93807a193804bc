#include "platform/coverage/instrumentation.h"

#include <algorithm>
#include <format>
#include <vector>

#include "platform/probe/coverage_records.h"
#include "platform/symbols/elf_file.h"
#include "platform/symbols/libraries.h"
#include "platform/symbols/places.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

enum class Instrumentation { none, readable, stripped, clang };

// Without symbols, a coverage runtime still shows by its messages and by the variables that it reads.
Instrumentation instrumentation_of(const fs::path& module) {
  const ElfFile file(module.c_str());
  if (file.address_of(wire::gcov_root_symbol)) return Instrumentation::readable;
  const auto mentions = [constants = file.section_named(".rodata")](std::string_view text) {
    return constants.find(text) != std::string_view::npos;
  };
  if (mentions("cannot merge previous GCDA file") || mentions("LLVM_PROFILE_FILE")) {
    return Instrumentation::clang;
  }
  return mentions("GCOV_PREFIX_STRIP") ? Instrumentation::stripped : Instrumentation::none;
}

std::vector<fs::path> own_modules(const fs::path& program) {
  std::vector<fs::path> modules{program};
  for (const fs::path& library : linked_libraries(program)) {
    if (!is_system_library(library)) modules.push_back(library);
  }
  return modules;
}

}  // namespace

bool has_coverage(const fs::path& program) {
  return std::ranges::any_of(own_modules(program), [](const fs::path& module) {
    return instrumentation_of(module) == Instrumentation::readable;
  });
}

std::optional<std::string> coverage_obstacle(const fs::path& program) {
  for (const fs::path& module : own_modules(program)) {
    const Instrumentation instrumentation = instrumentation_of(module);
    if (instrumentation == Instrumentation::clang) {
      return std::format("{} has clang's coverage counters, and dart-ci reads only GCC's: build it with GCC",
                         module.string());
    }
    if (instrumentation == Instrumentation::stripped) {
      return std::format(
          "{} was built with --coverage but stripped of the symbols that locate its counters: "
          "link it without -s and install it without stripping",
          module.string());
    }
  }
  return std::nullopt;
}

}  // namespace dart
