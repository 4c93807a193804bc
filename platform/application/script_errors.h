#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/subject/fault.h"

namespace dart {

// Finds exceptions in the lines that an application prints. QML and GJS report uncaught ones in no other way.
class ScriptErrorParser {
 public:
  // Returns the last line of a Python traceback, if `line` is that. The exception may have been handled.
  std::optional<std::string> parse_line(std::string_view line);

  // The first uncaught exception of QML or GJS.
  [[nodiscard]] const std::optional<Fault>& get_exception() const { return exception_; }

 private:
  enum class Section { none, python_traceback, gjs_stack };

  bool parse_gjs_frame(const std::string& line);
  void parse_headline(const std::string& line);

  Section section_ = Section::none;
  std::optional<Fault> exception_;
};

}  // namespace dart
