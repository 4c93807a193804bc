#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace dart {

struct Frame {
  std::string function;  // demangled, without parameters; empty if the module names none
  std::string module;    // the file name of the program or library
  std::string file;      // relative to the project if it is inside it; empty without debug information
  int line = 0;
  bool own = false;          // the application's code, as opposed to a system library's
  std::uint64_t offset = 0;  // in its module, if it is the application's and has no name

  bool operator==(const Frame&) const = default;
};

// What fails a test without any baseline.
struct Fault {
  enum class Kind { crash, hang, sanitizer, expectation };

  Kind kind = Kind::crash;
  std::string summary;       // "SIGSEGV", "no answer for 10s", "heap-use-after-free"
  std::vector<Frame> stack;  // innermost first
  std::string output;        // the end of what the application printed during the step
  bool is_certain = false;   // a crash of the application's own, in a process that is no snapshot
  bool is_fatal = true;      // false if the application goes on, as after an exception or a child's crash
  bool is_at_exit = false;   // it occurred after the last step of the test
};

}  // namespace dart
