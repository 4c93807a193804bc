#include "engine/oracle/rename_finder.h"

#include <algorithm>
#include <array>
#include <optional>

#include "engine/gui/path.h"
#include "engine/support/names.h"

namespace dart {
namespace {

// A widget that only one side has.
struct Stray {
  WidgetPtr widget;
  std::set<std::string> contents;  // the paths inside it, relative to it
  bool is_outermost = false;       // its parent is on both sides
};
using Strays = std::map<std::string, Stray>;

void collect(const State& state, const std::string& path, const std::set<std::string_view>& other_side,
             Strays& strays) {
  const auto add = [&](const WidgetPtr& widget) {
    if (other_side.contains(widget->path)) return;
    Stray& stray = strays.try_emplace(widget->path, Stray{widget, {}, widget->path == path}).first->second;
    for (const auto& inner : state.descendants(widget->path))
      stray.contents.insert(inner->path.substr(widget->path.size()));
  };
  if (other_side.contains(path)) return;
  add(std::make_shared<Widget>(*state.find(path)));
  std::ranges::for_each(state.descendants(path), add);
}

bool are_siblings(const Stray& gone, const Stray& come) {
  return gone.is_outermost && come.is_outermost &&
         parent_of(gone.widget->path) == parent_of(come.widget->path);
}

bool share(const Stray& gone, const Stray& come, Property property) {
  return gone.widget->is(property) && gone.widget->get(property) == come.widget->get(property);
}

bool has_same_words(const Stray& gone, const Stray& come) {
  return are_siblings(gone, come) &&
         (share(gone, come, Property::label) || share(gone, come, Property::shortcut));
}

bool has_same_contents(const Stray& gone, const Stray& come) {
  const auto shared = static_cast<std::size_t>(
      std::ranges::count_if(gone.contents, [&](const auto& path) { return come.contents.contains(path); }));
  return are_siblings(gone, come) && 2 * shared > std::max(gone.contents.size(), come.contents.size());
}

bool has_same_name_elsewhere(const Stray& gone, const Stray& come) {
  const std::string_view name = last_segment(gone.widget->path);
  const bool is_just_its_role =
      name.find(name_of(gone.widget->role)) != std::string_view::npos && !gone.widget->is(Property::label);
  return name == last_segment(come.widget->path) && !is_just_its_role;
}

// A widget that was relabelled before still has its first name in its path.
bool has_same_words_elsewhere(const Stray& gone, const Stray& come) {
  return gone.is_outermost && (share(gone, come, Property::label) || share(gone, come, Property::shortcut));
}

bool differs_only_in_label(const Stray& gone, const Stray& come) {
  Widget relabelled = *gone.widget;
  relabelled.set(Property::label, come.widget->get(Property::label));
  return are_siblings(gone, come) && gone.contents == come.contents &&
         relabelled.properties == come.widget->properties;
}

// From the strongest evidence to the weakest.
constexpr std::array rules{has_same_words, has_same_contents, has_same_name_elsewhere,
                           has_same_words_elsewhere, differs_only_in_label};

void remove_with_contents(Strays& strays, const std::string& path) {
  std::erase_if(strays, [&](const auto& entry) { return is_within(entry.first, path); });
}

// Pairs one widget with the only one that fits it, if it too is the only one to fit that.
template <typename Rule>
std::optional<Difference> find_pair(const Strays& gone, const Strays& come, Rule rule) {
  const auto fits = [&](const Stray& old, const Stray& now) {
    return old.widget->role == now.widget->role && rule(old, now);
  };
  for (const auto& old : gone) {
    const auto fits_old = [&](const auto& now) { return fits(old.second, now.second); };
    if (std::ranges::count_if(come, fits_old) != 1) continue;
    const auto& now = *std::ranges::find_if(come, fits_old);
    if (std::ranges::count_if(gone, [&](const auto& other) { return fits(other.second, now.second); }) != 1)
      continue;
    const bool stays = parent_of(old.first) == parent_of(now.first);
    return Difference{stays ? Difference::Kind::renamed : Difference::Kind::moved, old.first,
                      std::string(name_of(Property::label)), old.first, now.first};
  }
  return std::nullopt;
}

}  // namespace

std::set<std::string_view> shown_paths(const Changes& changes) {
  std::set<std::string_view> paths;
  std::set<const Change*> done{nullptr};
  for (const ChangePtr& change : changes) {
    if (!done.insert(change.get()).second) continue;
    for (const auto& widget : change->shown) paths.insert(widget->path);
  }
  return paths;
}

std::vector<Difference> find_renames(const Suite& suite, const Changes& expected, const Changes& actual,
                                     const Standard& standard, const std::set<std::string>& refuted) {
  Strays gone;
  Strays come;
  std::optional<std::pair<std::set<std::string_view>, std::set<std::string_view>>> paths;
  compare_steps(suite, expected, actual, standard, [&](const StepComparison& at) {
    if (!paths) paths.emplace(shown_paths(expected), shown_paths(actual));
    for (const Difference& difference : at.fresh) {
      if (difference.kind == Difference::Kind::removed)
        collect(at.expected, difference.widget, paths->second, gone);
      if (difference.kind == Difference::Kind::added)
        collect(at.actual, difference.widget, paths->first, come);
    }
  });
  for (const std::string& path : refuted) remove_with_contents(gone, path);
  std::vector<Difference> renames;
  for (const auto rule : rules) {
    while (const auto rename = find_pair(gone, come, rule)) {
      remove_with_contents(gone, rename->widget);
      remove_with_contents(come, rename->actual);
      renames.push_back(*rename);
    }
  }
  return renames;
}

std::vector<std::string> refuted_renames(const Suite& suite, const Changes& expected, const Changes& actual,
                                         const Standard& standard) {
  if (standard.renamed.empty()) return {};
  const std::set<std::string_view> recorded = shown_paths(expected);
  std::set<std::string> refuted;
  for (StepIndex step = 1; step < suite.size(); ++step) {
    const auto rename = standard.renamed.find(suite[step].event.widget());
    if (rename == standard.renamed.end() || rename->second.kind != Difference::Kind::renamed || !actual[step])
      continue;
    const auto has_old_name = [&](const WidgetPtr& widget) {
      return !is_window(widget->role) && !recorded.contains(widget->path) &&
             last_segment(widget->path) == last_segment(rename->second.expected);
    };
    if (std::ranges::any_of(actual[step]->shown, has_old_name)) refuted.insert(rename->first);
  }
  return {refuted.begin(), refuted.end()};
}

}  // namespace dart
