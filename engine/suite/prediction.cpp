#include "engine/suite/prediction.h"

#include <algorithm>

#include "engine/support/error.h"

namespace dart {
namespace {

constexpr std::string_view after = "after ";

}  // namespace

const std::vector<Call>& ModelOutline::calls_of(Event event) const {
  const auto found = stimuli.find(stimulus_of(event));
  if (found == stimuli.end())
    throw Error("the suite has no <stimulus> for `{}`: generate it again", event.id());
  return found->second;
}

std::string ModelOutline::node_name(const Values& state) const {
  std::string name;
  for (const std::string& variable : drawn) {
    const auto found = state.find(variable);
    name.append(name.empty() ? "" : ", ")
        .append(found == state.end() || found->second.empty() ? "-" : found->second);
  }
  return name.empty() ? "any state" : name;
}

std::string ModelOutline::arrow_name(Event event) const {
  if (event.verb() == Verb::start) return std::string(start_call);
  const std::vector<Call>& calls = calls_of(event);
  return calls.empty() || calls.front().arguments.empty() ? event.widget() : calls.front().name;
}

Event following(Event stimulus, std::string_view outcome) {
  return {stimulus.verb(), stimulus.widget(), std::string(after).append(outcome)};
}

Event stimulus_of(Event event) {
  return event.argument().empty() ? event : Event(event.verb(), event.widget());
}

std::string_view outcome_followed_by(Event event) {
  const std::string_view argument = event.argument();
  return argument.substr(argument.starts_with(after) ? after.size() : 0);
}

std::uint32_t outcome_before(Event event, const AllowedOutcomes& before) {
  const auto found = std::ranges::find(before, outcome_followed_by(event), &AllowedOutcome::name);
  if (found == before.end())
    throw Error("`{}` follows none of the outcomes of the step before it: generate the suite again",
                event.id());
  return found - before.begin();
}

Values with_changes(Values state, const Values& changes) {
  for (const auto& [variable, value] : changes) state[variable] = value;
  return state;
}

Values state_before(const Suite& suite, StepIndex step, Values before_parent) {
  if (suite[step].parent == Suite::root) return {};
  const AllowedOutcomes& before = *suite[suite[step].parent].prediction->allowed;
  return with_changes(std::move(before_parent), before[outcome_before(suite[step].event, before)].changes);
}

std::string to_text(const Values& values) {
  std::string text;
  for (const auto& [variable, value] : values)
    text.append(text.empty() ? "" : ", ").append(variable).append("=").append(value);
  return text;
}

State as_widgets(const Values& values) {
  std::vector<WidgetPtr> widgets;
  for (const auto& [variable, value] : values) {
    Widget widget{variable, Role::label};
    widget.set(Property::value, value);
    widgets.push_back(std::make_shared<const Widget>(std::move(widget)));
  }
  return State(std::move(widgets));
}

Values values_of(std::span<const WidgetPtr> widgets) {
  Values values;
  for (const WidgetPtr& widget : widgets) values.emplace(widget->path, widget->get(Property::value));
  return values;
}

}  // namespace dart
