#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/machine/interpreter.h"
#include "engine/suite/prediction.h"

// What a suite is to cover, and what its tests must keep to.
namespace dart::model {

struct Directive {
  std::string what;                    // "states", "transitions", "pairs", or a group of marks
  std::vector<std::string> variables;  // a projection: states count as one if they agree in these
  std::string place;
};

// When a generator stops.
struct Goal {
  enum class Kind {
    all,    // of the parts
    any,    // of the parts
    share,  // `amount` of the tasks, from 0 to 1, or as many as can be covered
    reach,  // one of the tasks, even if it was covered before
    steps,  // `amount` steps in all
  };

  Kind kind = Kind::all;
  double amount = 0;
  std::vector<TaskId> tasks;
  std::vector<Goal> parts;
};

enum class Generator { tours, walks };

inline constexpr auto generator_names = std::to_array<std::string_view>({"tours", "walks"});
constexpr std::span<const std::string_view> names_of(Generator /*unused*/) { return generator_names; }

// Each phase goes on from where the one before it stopped.
struct Phase {
  Generator generator = Generator::tours;
  Goal goal;
  bool weighted = false;
  std::vector<std::uint32_t> path;  // stimuli to apply first, in this order
};

// suite.xml takes 2,000 steps in a test, with the start.
inline constexpr std::uint32_t longest_test = 1999;

struct Directives {
  std::vector<Directive> cover;   // empty for the model's own phases, or else its transitions
  std::vector<Source> forbidden;  // no test enters a state in which one of these holds
  std::vector<Source> ends;       // every test ends in a state in which all of these hold
  std::vector<Source> definitions;
  std::uint32_t length = 1000;  // the most stimuli in a test
  std::optional<Generator> generator;
  std::optional<std::uint64_t> seed;
  std::uint64_t steps = 0;      // how far to walk; zero for until everything is covered
  std::uint32_t attempts = 10;  // to get an allowed outcome that does not happen
};

}  // namespace dart::model
