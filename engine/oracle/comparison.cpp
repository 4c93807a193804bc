#include "engine/oracle/comparison.h"

#include <algorithm>

#include "engine/gui/identity.h"
#include "engine/gui/path.h"
#include "engine/oracle/masking.h"
#include "engine/support/names.h"
#include "engine/support/text.h"

namespace dart {
namespace {

using Kind = Difference::Kind;

std::string sketch(const Widget& widget) {
  const std::string_view words = widget.get(widget.is(Property::label) ? Property::label : Property::text);
  return std::string(name_of(widget.role)) + (words.empty() ? "" : " " + quote(first_bytes(words, 60)));
}

bool is_in_about_window(const State& state, std::string_view path) {
  const auto mentions_about = [](std::string_view name) {
    return name.contains("About") || name.contains("about");
  };
  const Widget* window = state.find(window_of(path));
  return mentions_about(window_of(path)) ||
         (window != nullptr && window->get(Property::label).starts_with("About"));
}

void add_widget_differences(const State& expected, const State& actual, const Standard& standard,
                            std::vector<Difference>& found) {
  std::vector<std::string_view> whole;
  for_each_difference(expected, actual, [&](const WidgetPtr& from, const WidgetPtr& to) {
    const std::string& path = (from ? from : to)->path;
    if (!from || !to) {
      if (std::ranges::any_of(whole, [&](std::string_view outer) { return is_within(path, outer); })) return;
      whole.push_back(path);
      found.push_back(
          {to ? Kind::added : Kind::removed, path, "", from ? sketch(*from) : "", to ? sketch(*to) : ""});
      return;
    }
    if (from->role != to->role)
      found.push_back(
          {Kind::changed, path, "role", std::string(name_of(from->role)), std::string(name_of(to->role))});
    for_each_difference(*from, *to, [&](Property property, std::string_view was, std::string_view is) {
      const bool is_the_rename = property == Property::label && standard.renamed.contains(path);
      if (is_the_rename || standard.unrecorded.contains(property) ||
          is_same_value(was, is, property <= Property::text && is_in_about_window(actual, path)))
        return;
      found.push_back(
          {Kind::changed, path, std::string(name_of(property)), std::string(was), std::string(is)});
    });
  });
  for (const auto& [path, rename] : standard.renamed) {
    if (actual.find(path) != nullptr) found.push_back(rename);
  }
}

void add_effect_differences(const Change& expected, const Change& actual, const Standard& standard,
                            std::vector<Difference>& found) {
  const auto lacks = [&](const Change& change, const Effect& effect) {
    if (standard.unrecorded_effects.contains(effect.kind)) return false;
    if (effect.kind == Effect::Kind::saved && standard.unrecorded.contains(Property::contents)) return false;
    return std::ranges::none_of(change.effects, [&](const Effect& other) {
      return other.kind == effect.kind && is_same_value(other.text, effect.text);
    });
  };
  for (const Effect& effect : actual.effects) {
    if (lacks(expected, effect))
      found.push_back({Kind::unexpected, "", std::string(name_of(effect.kind)), "", effect.text});
  }
  for (const Effect& effect : expected.effects) {
    if (lacks(actual, effect) && !effect.is_defect()) {
      found.push_back({Kind::missing, "", std::string(name_of(effect.kind)), effect.text, ""});
    }
  }
}

bool is_ignored(const Difference& difference, const State& expected, const State& actual,
                const std::vector<std::string>& ignore) {
  if (ignore.empty()) return false;
  if (difference.widget.empty())
    return matches_any(ignore, difference.expected + difference.actual + ':' + difference.property);
  for (const std::string& path : {difference.widget, labelled_path(expected, difference.widget),
                                  labelled_path(actual, difference.widget)}) {
    if (matches_any(ignore, path + ':' + difference.property)) return true;
    for (std::string_view outer = path; !outer.empty(); outer = parent_of(outer)) {
      if (matches_any(ignore, outer)) return true;
    }
  }
  return false;
}

class Comparer {
 public:
  Comparer(const Suite& suite, const Changes& expected, const Changes& actual, const Standard& standard,
           const std::function<void(const StepComparison&)>& visit)
      : suite_(suite),
        expected_(expected),
        actual_(actual),
        standard_(standard),
        visit_(visit),
        diverges_(suite.size(), !standard.renamed.empty()) {
    for (StepIndex step = suite.size() - 1; step > Suite::root; --step) {
      if (diverges_[step] || (has_both(step) && expected[step] != actual[step]))
        diverges_[step] = diverges_[suite[step].parent] = true;
    }
  }

  void compare_children(StepIndex parent, const State& expected, const State& actual,
                        const std::vector<Difference>& inherited, bool apart) {
    for (const StepIndex step : suite_[parent].children) {
      if (!has_both(step) || !(apart || diverges_[step])) continue;
      sequence_.push_back(suite_[step].event);
      const bool now_apart = apart || expected_[step] != actual_[step];
      const State expected_now = apply(expected, *expected_[step]);
      const State actual_now = now_apart ? apply(actual, *actual_[step]) : expected_now;
      compare_children(step, expected_now, actual_now, compare(step, expected_now, actual_now, inherited),
                       now_apart);
      sequence_.pop_back();
    }
  }

 private:
  [[nodiscard]] bool has_both(StepIndex step) const {
    return step < expected_.size() && step < actual_.size() && expected_[step] && actual_[step];
  }

  std::vector<Difference> compare(StepIndex step, const State& expected, const State& actual,
                                  const std::vector<Difference>& inherited) {
    std::vector<Difference> all;
    const State expected_view = project(expected, standard_.level, sequence_.back());
    const State actual_view = project(actual, standard_.level, sequence_.back());
    // An exit takes every window with it, which needs no saying.
    if (expected_[step]->exits() == actual_[step]->exits())
      add_widget_differences(expected_view, actual_view, standard_, all);
    add_effect_differences(*expected_[step], *actual_[step], standard_, all);
    std::erase_if(all, [&](const Difference& difference) {
      return is_masked(difference, standard_.masks, {suite_, expected_, actual_}, step, sequence_) ||
             is_ignored(difference, expected, actual, standard_.ignore);
    });
    std::vector<Difference> fresh = all;
    std::erase_if(fresh, [&](const Difference& difference) {
      const auto is_its_source = [&](const Difference& earlier) {
        return is_same_matter(earlier, difference);
      };
      return !difference.widget.empty() && std::ranges::any_of(inherited, is_its_source);
    });
    if (!all.empty()) visit_({step, expected_view, actual_view, all, fresh});
    return all;
  }

  const Suite& suite_;
  const Changes& expected_;
  const Changes& actual_;
  const Standard& standard_;
  const std::function<void(const StepComparison&)>& visit_;
  std::vector<bool> diverges_;  // at the step or after it
  Sequence sequence_;
};

void project_children(const Suite& suite, StepIndex parent, const State& whole, const State& kept,
                      const Changes& changes, Level level, Changes& projected) {
  for (const StepIndex step : suite[parent].children) {
    if (step >= changes.size() || !changes[step]) continue;
    const State whole_now = apply(whole, *changes[step]);
    const State kept_now = project(whole_now, level, suite[step].event);
    projected[step] = intern(change_between(kept, kept_now, changes[step]->effects));
    project_children(suite, step, whole_now, kept_now, changes, level, projected);
  }
}

}  // namespace

Changes recorded_changes(const Suite& suite) {
  Changes changes;
  for (StepIndex step = 0; step < suite.size(); ++step) changes.push_back(suite[step].change);
  return changes;
}

State state_at(const Suite& suite, const Changes& changes, StepIndex step) {
  State state;
  for (const StepIndex earlier : suite.path_to(step)) {
    if (changes[earlier]) state = apply(state, *changes[earlier]);
  }
  return state;
}

Changes project(const Suite& suite, const Changes& changes, Level level) {
  // Hidden widgets are read only when they are wanted.
  if (level <= Level::complete_visible) return changes;
  Changes projected(suite.size());
  project_children(suite, Suite::root, {}, {}, changes, level, projected);
  return projected;
}

void compare_steps(const Suite& suite, const Changes& expected, const Changes& actual,
                   const Standard& standard, const std::function<void(const StepComparison&)>& visit) {
  Comparer(suite, expected, actual, standard, visit).compare_children(Suite::root, {}, {}, {}, false);
}

bool is_same_matter(const Difference& left, const Difference& right) {
  return left.widget == right.widget && left.property == right.property;
}

}  // namespace dart
