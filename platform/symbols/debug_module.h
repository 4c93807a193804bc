#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

struct Dwfl;
struct Dwfl_Module;

namespace dart {

struct SourcePosition {
  std::string function;
  std::filesystem::path file;
  int line = 0;
};

// The debug information and symbol tables of one program or library, read from this machine's files only.
// A file that cannot be read names nothing. Not thread-safe.
class DebugModule {
 public:
  explicit DebugModule(const std::filesystem::path& file);

  // Innermost first: the inlined calls, then the function that holds them. Never empty.
  [[nodiscard]] std::vector<SourcePosition> positions_at(std::uint64_t address) const;

  [[nodiscard]] bool is_program() const;

 private:
  std::unique_ptr<Dwfl, void (*)(Dwfl*)> session_;
  Dwfl_Module* module_ = nullptr;
};

}  // namespace dart
