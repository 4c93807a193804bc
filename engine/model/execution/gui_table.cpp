#include "engine/model/execution/gui_table.h"

#include <algorithm>
#include <format>

#include "engine/gui/identity.h"
#include "engine/gui/path.h"
#include "engine/gui/verbs.h"
#include "engine/model/execution/placeholders.h"
#include "engine/support/error.h"
#include "engine/support/names.h"
#include "engine/support/text.h"

namespace dart::model {
namespace {

// Unlike an event's widget, it may be a label.
const Widget* find_widget(const State& screen, const std::string& pattern) {
  if (const Widget* widget = screen.find(pattern)) return widget;
  const auto found = std::ranges::find_if(screen, [&](const WidgetPtr& widget) {
    return matches(pattern, widget->path) || matches(pattern, labelled_path(screen, widget->path));
  });
  return found == screen.end() ? nullptr : found->get();
}

}  // namespace

void check_table(const GuiTable& table, const ModelOutline& outline) {
  bool checks_something = !table.variables.empty();
  for (const auto& [event, calls] : outline.stimuli) {
    for (const Call& call : calls) {
      const auto* row = row_for(table.stimuli, call);
      if (row == nullptr && call.name != start_call)
        throw Error("{}: `stimuli` has no row for {}: add one, which may be []", table.place, call.name);
      checks_something = checks_something ||
                         (row != nullptr && std::ranges::count(*row, Event(), &GuiTable::Action::event) > 0);
    }
  }
  for (const auto& [name, kind, range] : outline.variables) {
    if (kind == VariableKind::hidden || table.variables.contains(name)) continue;
    throw Error("{}: `variables` has no row for {}: add one, or give the variable `hidden: true`",
                table.place, name);
  }
  for (const auto& [name, reading] : table.variables) {
    if (std::ranges::count(outline.variables, name, &ModelOutline::Variable::name) == 0)
      throw Error("{}: `variables` has a row for {}, which is no variable of the model", table.place,
                  quote(name));
  }
  if (!checks_something)
    throw Error("{}: the table checks nothing: add `variables`, or `expect` steps", table.place);
}

TableSubject::TableSubject(std::unique_ptr<Subject> application, const GuiTable& table,
                           const ModelOutline& outline)
    : application_(std::move(application)), table_(table), outline_(outline) {
  for (const auto& [name, reading] : table.variables) {
    if (reading.convert)
      conversions_[reading.convert.text] = &interpreter_.compile(reading.convert, Interpreter::Form::strict);
  }
}

std::vector<GuiTable::Action> TableSubject::actions_for(Event event) const {
  std::vector<GuiTable::Action> actions;
  for (const Call& call : outline_.calls_of(event)) {
    const auto* row = row_for(table_.stimuli, call);
    if (row == nullptr) continue;
    Values texts(call.arguments.begin(), call.arguments.end());
    texts.emplace("stimulus", call.name);
    Values segments = texts;
    for (auto& [name, text] : segments) text = escape_segment(text);
    for (GuiTable::Action action : *row) {
      if (action.event)
        action.event = {action.event.verb(), fill(action.event.widget(), segments),
                        fill(action.event.argument(), texts)};
      action.reading.widget = fill(action.reading.widget, segments);
      action.expected = fill(action.expected, texts);
      actions.push_back(std::move(action));
    }
  }
  return actions;
}

Event TableSubject::on_screen(Event event) const {
  return {event.verb(), resolve_path(screen_, event.widget()), event.argument()};
}

std::string TableSubject::read(const GuiTable::Reading& reading) {
  const Widget* widget = find_widget(screen_, reading.widget);
  if (reading.property && widget == nullptr) return std::format("({} is missing)", reading.widget);
  Datum shown{Datum::Kind::flag, widget != nullptr && !widget->is(Property::hidden) ? 1.0 : 0.0};
  if (reading.property && is_flag(*reading.property)) {
    shown.number = widget->is(*reading.property) ? 1 : 0;
  } else if (reading.property) {
    shown = {Datum::Kind::text, 0, std::string(widget->get(*reading.property))};
  }
  if (!reading.convert) return shown.to_text();
  interpreter_.set("shown", shown);
  return interpreter_.run(*conversions_.at(reading.convert.text)).to_text();
}

void TableSubject::act(Event event, Outcome& whole) {
  Outcome part = application_->perform(event);
  screen_ = std::move(part.state);
  // The model says nothing of files or warnings.
  std::ranges::copy_if(part.effects, std::back_inserter(whole.effects),
                       [](const Effect& effect) { return effect.kind == Effect::Kind::exit; });
  if (part.fault) whole.fault = std::move(part.fault);
  whole.obstacle = std::move(part.obstacle);
  whole.output += part.output;
  whole.hits.insert(whole.hits.end(), part.hits.begin(), part.hits.end());
  whole.from_snapshot = part.from_snapshot;
}

Outcome TableSubject::perform(Event event) {
  Outcome outcome;
  if (event.verb() == Verb::start) {
    const bool is_scenario = std::ranges::count(table_.scenarios, event.widget()) > 0;
    act(is_scenario ? event : Event(Verb::start, default_scenario), outcome);
  }
  for (const GuiTable::Action& action : actions_for(event)) {
    if (!outcome.goes_on() || !outcome.effects.empty()) break;
    if (action.event) {
      act(on_screen(action.event), outcome);
    } else if (const std::string shown = read(action.reading); shown != action.expected) {
      const auto property = action.reading.property;
      outcome.effects.push_back(
          {Effect::Kind::critical,
           std::format("{}:{} is {}, not {}", action.reading.widget, property ? name_of(*property) : "exists",
                       shown, action.expected)});
    }
  }
  if (!outcome.goes_on()) return outcome;
  Values observed;
  for (const auto& [name, reading] : table_.variables) observed[name] = read(reading);
  outcome.state = as_widgets(observed);
  return outcome;
}

bool TableSubject::photograph(const std::filesystem::path& file, Event next) {
  const auto actions = next ? actions_for(next) : std::vector<GuiTable::Action>();
  const bool begins_with_event = !actions.empty() && actions.front().event;
  return application_->photograph(file, begins_with_event ? on_screen(actions.front().event) : Event());
}

}  // namespace dart::model
