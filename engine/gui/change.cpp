#include "engine/gui/change.h"

#include <algorithm>
#include <mutex>
#include <unordered_map>

#include "engine/gui/path.h"
#include "engine/support/hash.h"

namespace dart {
namespace {

std::uint64_t hash_of(const Properties& properties, std::uint64_t seed) {
  for (const auto& [property, value] : properties) {
    seed = dart::hash_of(value, combine(seed, static_cast<std::uint64_t>(property)));
  }
  return seed;
}

std::uint64_t hash_of(const Widget& widget) {
  return hash_of(widget.properties, dart::hash_of(widget.path, static_cast<std::uint64_t>(widget.role)));
}

std::uint64_t hash_of(const Change& change) {
  std::uint64_t hash = 0;
  for (const auto& path : change.hidden) hash = dart::hash_of(path, hash);
  for (const auto& widget : change.shown) hash = combine(hash, hash_of(*widget));
  for (const auto& update : change.updated)
    hash = hash_of(update.properties, dart::hash_of(update.path, ~hash));
  for (const auto& effect : change.effects) {
    hash = dart::hash_of(effect.text, combine(hash, static_cast<std::uint64_t>(effect.kind)));
  }
  return hash;
}

bool is_inside_any(std::string_view path, const std::vector<std::string>& ancestors) {
  return std::ranges::any_of(ancestors,
                             [&](const std::string& ancestor) { return is_within(path, ancestor); });
}

}  // namespace

bool Change::empty() const { return hidden.empty() && shown.empty() && updated.empty() && effects.empty(); }

bool Change::exits() const { return !effects.empty() && effects.front().kind == Effect::Kind::exit; }

Change change_between(const State& before, const State& after, std::vector<Effect> effects) {
  Change change{.effects = std::move(effects)};
  std::ranges::sort(change.effects);
  change.effects.erase(std::ranges::unique(change.effects).begin(), change.effects.end());
  for_each_difference(before, after, [&](const WidgetPtr& from, const WidgetPtr& to) {
    if (!to) {
      if (!is_inside_any(from->path, change.hidden)) change.hidden.push_back(from->path);
    } else if (!from || from->role != to->role) {
      change.shown.push_back(to);
    } else {
      auto& update = change.updated.emplace_back(Change::Update{to->path});
      for_each_difference(*from, *to, [&](Property property, std::string_view, std::string_view value) {
        update.properties.emplace_back(property, value);
      });
    }
  });
  // A moved widget keeps its path, so it can outlive the container that its path names.
  for (const auto& path : change.hidden) {
    for (const auto& survivor : after.descendants(path)) {
      if (std::ranges::find(change.shown, survivor) == change.shown.end()) change.shown.push_back(survivor);
    }
  }
  std::ranges::sort(change.shown, {}, &Widget::path);
  return change;
}

State apply(const State& before, const Change& change) {
  std::vector<WidgetPtr> widgets;
  widgets.reserve(before.size() + change.shown.size());
  auto shown = change.shown.begin();
  auto updated = change.updated.begin();
  for (const auto& widget : before) {
    while (shown != change.shown.end() && (*shown)->path <= widget->path) widgets.push_back(*shown++);
    const bool replaced = shown != change.shown.begin() && shown[-1]->path == widget->path;
    if (replaced || is_inside_any(widget->path, change.hidden)) continue;
    while (updated != change.updated.end() && updated->path < widget->path) ++updated;
    if (updated != change.updated.end() && updated->path == widget->path) {
      auto copy = std::make_shared<Widget>(*widget);
      for (const auto& [property, value] : updated->properties) copy->set(property, value);
      widgets.push_back(std::move(copy));
    } else {
      widgets.push_back(widget);
    }
  }
  widgets.insert(widgets.end(), shown, change.shown.end());
  return State(std::move(widgets));
}

ChangePtr intern(Change change) {
  static std::mutex mutex;
  static std::unordered_map<std::uint64_t, ChangePtr> changes;
  static std::unordered_map<std::uint64_t, WidgetPtr> widgets;
  const std::uint64_t hash = hash_of(change);
  const std::scoped_lock lock(mutex);
  auto& shared = changes[hash];
  if (!shared) {
    // A dialog opens in many states that differ in a widget or two.
    for (auto& widget : change.shown) widget = widgets.try_emplace(hash_of(*widget), widget).first->second;
    shared = std::make_shared<const Change>(std::move(change));
  }
  return shared;
}

}  // namespace dart
