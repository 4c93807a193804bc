#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "engine/oracle/difference.h"
#include "engine/oracle/mask.h"
#include "engine/subject/fault.h"
#include "engine/suite/suite.h"

namespace dart {

// One cause, however many tests showed it.
struct Finding {
  enum class Kind {
    crash,
    hang,
    sanitizer,
    expectation,  // one that the user stated is broken
    difference,
    blocked,  // a recorded step cannot be performed, and no difference says why
    varies,   // something that was constant now differs from run to run
  };
  enum class Standing {
    failing,
    flaky,  // it did not repeat
    known,  // a crash or hang that was approved
    fixed,  // a known one that no longer happens
  };

  std::string id;  // short, and the same in every run that has this cause
  Kind kind = Kind::difference;
  Standing standing = Standing::failing;
  std::string headline;  // one line
  StepIndex step = 0;    // the last of the shortest sequence that shows it
  std::vector<Difference> differences;
  std::vector<Mask> masks;  // what approving `varies` would add
  std::optional<Fault> fault;
  std::string output;  // the end of what the application printed in that sequence
  // Relative to the output folder: the screen before each step of the sequence after the start, with that
  // step's widget marked, and last the screen at the end if the application was still there.
  std::vector<std::string> screenshots;
  int tests = 0;                 // that failed by it
  int cold_attempts = 0;         // replays from a fresh start
  int cold_showings = 0;         // those that showed it
  bool is_intermittent = false;  // a fault that one of its steps had in one observation, and not in another

  [[nodiscard]] bool is_fault() const { return kind <= Kind::expectation; }
};

inline constexpr auto finding_kind_names = std::to_array<std::string_view>(
    {"crash", "hang", "sanitizer", "expectation", "difference", "blocked", "varies"});
constexpr std::span<const std::string_view> names_of(Finding::Kind /*unused*/) { return finding_kind_names; }

inline constexpr auto standing_names =
    std::to_array<std::string_view>({"failing", "flaky", "known", "fixed"});
constexpr std::span<const std::string_view> names_of(Finding::Standing /*unused*/) { return standing_names; }

// The innermost frame of the application's own code, else the innermost that has a name. Null if there is
// none.
const Frame* blamed_frame(const Fault& fault);

}  // namespace dart
