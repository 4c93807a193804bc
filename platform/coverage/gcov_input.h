#pragma once

#include <filesystem>

#include "platform/coverage/gcov_stream.h"
#include "platform/coverage/object_coverage.h"

namespace dart {

// A .gcno and .gcda pair, in the format of the gcov that will read it, whichever GCC compiled the code.
class GcovInput {
 public:
  GcovInput(const ObjectCoverage& object, wire::GcovVersion version);

  void write(const std::filesystem::path& stem) const;
  [[nodiscard]] const std::string& get_notes() const { return notes_.bytes(); }
  [[nodiscard]] std::size_t size() const { return notes_.bytes().size(); }

 private:
  void add(const FunctionNotes& function, const ArcCounts& counts);

  GcovWriter notes_;
  GcovWriter data_;
};

}  // namespace dart
