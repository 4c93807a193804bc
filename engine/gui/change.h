#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "engine/gui/state.h"

namespace dart {

// What a step did outside its windows.
struct Effect {
  enum class Kind { exit, critical, wrote, removed, started, saved, warning, slow };

  Kind kind = Kind::exit;
  std::string text;

  // The text without a saved file's contents, which follow its name and a colon.
  [[nodiscard]] std::string_view subject() const {
    return std::string_view(text).substr(0, kind == Kind::saved ? text.find(':') : text.size());
  }

  // Whether its absence is an improvement, and no difference.
  [[nodiscard]] bool is_defect() const {
    return kind == Kind::critical || kind == Kind::warning || kind == Kind::slow;
  }

  auto operator<=>(const Effect&) const = default;
};

inline const Effect clean_exit{Effect::Kind::exit, "0"};

inline constexpr auto effect_names = std::to_array<std::string_view>(
    {"exit", "critical", "wrote", "removed", "started", "saved", "warning", "slow"});
constexpr std::span<const std::string_view> names_of(Effect::Kind /*unused*/) { return effect_names; }

// How a step changed the state. Every list is sorted.
struct Change {
  struct Update {
    std::string path;
    Properties properties;  // an empty value removes the property

    bool operator==(const Update&) const = default;
  };

  std::vector<std::string> hidden;  // each with everything inside it
  std::vector<WidgetPtr> shown;
  std::vector<Update> updated;
  std::vector<Effect> effects;

  [[nodiscard]] bool empty() const;
  [[nodiscard]] bool exits() const;
};

using ChangePtr = std::shared_ptr<const Change>;

Change change_between(const State& before, const State& after, std::vector<Effect> effects = {});
State apply(const State& before, const Change& change);

// The one shared copy of a change, so that equal changes are equal pointers. Safe to call from any thread.
ChangePtr intern(Change change);

}  // namespace dart
