#include "tests/engine/fake/dice.h"

#include <array>
#include <map>

#include "engine/gui/path.h"
#include "engine/settings.h"

namespace dart {

std::string Dice::text() {
  static constexpr std::array pieces{"a",   "Z",  "7",   "-1.5", " ", "  ", "\n",   "\t",        "\\",
                                     "\\n", "\"", " \"", "'",    "<", ">",  "&",    "&amp;",     "&#10;",
                                     "]]>", "/",  "*",   "#",    "?", "é",  "世界", "\n<<<<<<< "};
  std::string text;
  for (int count = below(5); count > 0; --count) text += pick(pieces);
  return text;
}

std::string Dice::path() {
  static constexpr std::array segments{"A", "A b", "A#2", "B/C", "say \"<&>\"", "é\\"};
  std::string path = one_in(2) ? "Main" : "Main 2";
  for (int depth = below(4); depth > 0; --depth) path += '/' + escape_segment(pick(segments));
  return path;
}

Event Dice::event() { return {static_cast<Verb>(1 + below(verb_names.size() - 1)), path(), text()}; }

State Dice::changed(const State& state) {
  std::map<std::string, Widget> widgets;
  for (const auto& widget : state) widgets[widget->path] = *widget;
  for (int edits = below(12); edits > 0; --edits) {
    const std::string place = path();
    if (one_in(8)) {
      // A moved widget can outlive its parent.
      std::erase_if(widgets, [&](const auto& entry) { return is_within(entry.first, place) && !one_in(4); });
      continue;
    }
    Widget& widget = widgets[place];
    widget.path = place;
    if (one_in(3)) widget.role = static_cast<Role>(below(role_names.size()));
    widget.set(static_cast<Property>(below(one_in(2) ? 2 : property_names.size())), text());
  }
  std::vector<WidgetPtr> shared;
  for (const auto& [place, widget] : widgets) shared.push_back(std::make_shared<Widget>(widget));
  return State(std::move(shared));
}

std::vector<Effect> Dice::effects() {
  std::vector<Effect> effects;
  while (one_in(4)) effects.push_back({static_cast<Effect::Kind>(below(effect_names.size())), text()});
  return effects;
}

Suite Dice::suite(int steps) {
  Suite suite;
  std::vector<State> states(1);
  while (std::ssize(states) <= steps) {
    const bool is_first = suite.size() == 1;
    const StepIndex parent = is_first ? Suite::root : 1 + below(suite.size() - 1);
    const StepIndex step = suite.add(parent, is_first ? Event(Verb::start, default_scenario) : event());
    if (step < states.size()) continue;
    states.push_back(changed(states[parent]));
    if (!one_in(10)) suite[step].change = intern(change_between(states[parent], states[step], effects()));
    if (one_in(2)) suite.mark_test(step, static_cast<Purpose>(1 + below(purpose_names.size() - 1)), below(5));
  }
  return suite;
}

}  // namespace dart
