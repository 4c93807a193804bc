#pragma once

#include <string>
#include <vector>

#include "platform/application/script_errors.h"
#include "platform/process/descriptor.h"

namespace dart {

// What the application prints. However much that is, only its end and its diagnostics are kept.
class OutputLog {
 public:
  struct Excerpt {
    std::string end;
    std::vector<std::string> criticals;  // without their times, addresses and process ids
    std::string sanitizer_report;        // what it found: "heap-use-after-free"
    std::vector<std::string> warnings;
    std::optional<Fault> exception;  // of QML or GJS
  };

  OutputLog();

  // For the application's standard output and error.
  [[nodiscard]] int writing_end() const { return writing_.get(); }
  [[nodiscard]] int reading_end() const { return reading_.get(); }

  // Reads some of what is waiting. False if nothing was.
  bool absorb();

  // Everything since the last call.
  Excerpt take();

 private:
  void scan(std::string_view line);

  Descriptor reading_;
  Descriptor writing_;
  Excerpt excerpt_;
  ScriptErrorParser script_errors_;
  std::string line_;
};

}  // namespace dart
