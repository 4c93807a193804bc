#pragma once

#include <array>
#include <map>
#include <string>

#include "engine/suite/prediction.h"

// Turns a model's suite into tests for an existing runner.
namespace dart::model {

// The text of each part of a file of tests, with `${PLACEHOLDERS}`. docs/model-interfaces.md lists them.
struct Template {
  enum class Quoting { c, shell };

  Quoting quoting = Quoting::c;
  std::string file;
  std::string test;
  std::string routine;  // what follows an outcome that a test was not planned for
  std::string step;
  std::string call;
  std::string outcome;
  std::string comparison;
  std::string follow;  // if that outcome happened, go on in a routine
  std::string stop;    // if that outcome happened, end the test
  std::string reading;
  std::string check;
};

inline constexpr auto quoting_names = std::to_array<std::string_view>({"c", "shell"});
constexpr std::span<const std::string_view> names_of(Template::Quoting /*unused*/) { return quoting_names; }

inline constexpr auto built_in_templates = std::to_array<std::string_view>({"googletest", "shell"});
Template googletest_template();
Template shell_template();

// The user's code, in the runner's language.
struct Translation {
  std::string name;
  std::string place;
  Template parts;
  std::string prologue;
  std::string fixture;
  std::string teardown;
  std::map<std::string, std::string> stimuli;
  std::map<std::string, std::string> variables;
  std::map<std::string, std::string> checks;
};

// Throws unless there is code for each stimulus and variable.
std::string translate(const Suite& suite, const Translation& translation);

}  // namespace dart::model
