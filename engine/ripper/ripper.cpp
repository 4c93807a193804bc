#include "engine/ripper/ripper.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/executor/minimiser.h"
#include "engine/gui/path.h"
#include "engine/ripper/event_flow.h"
#include "engine/ripper/translation.h"
#include "engine/support/names.h"

namespace dart {
namespace {

using Standing = OfferedEvent::Standing;

constexpr std::string_view more_of_a_kind = "more of a kind that is tested";
constexpr std::size_t longest_reach = 24;
constexpr std::size_t short_reach = 3;
constexpr int most_ways_shortened = 60;
constexpr std::size_t tries_to_shorten = 24;
constexpr int most_menu_tries = 4;
constexpr std::size_t most_search_steps = 1500;
constexpr std::size_t most_enablers = 8;

// Only a change that shows a widget or alters a flag can offer other events than the state before it did.
bool may_offer_more(const Change& change) {
  const auto alters_offer = [](const Change::Update& update) {
    return std::ranges::any_of(update.properties, [](const auto& entry) {
      return (is_flag(entry.first) && entry.first != Property::checked) || entry.first == Property::rows ||
             entry.first == Property::shortcut;
    });
  };
  return !change.shown.empty() || !change.hidden.empty() || std::ranges::any_of(change.updated, alters_offer);
}

bool is_usual_text(const std::string& text, const TestSettings& settings) {
  return text == "word" || std::ranges::any_of(settings.guidance.text, [&](const auto& fixed) {
           return fixed.second.front() == text;
         });
}

}  // namespace

void Ripper::rip() {
  for (const std::string& scenario : settings_.scenarios)
    next_round_.push_back(tree_.add(Suite::root, Event(Verb::start, scenario)));
  run_rounds();
  search_for_disabled();
}

void Ripper::adopt(const GuiModel& model) {
  untested_ = model.untested;
  for (const auto& [event, known] : model.events) {
    const auto context = tree_.find(known.reach);
    const auto step = context ? tree_.find(*context, event) : std::nullopt;
    if (!step || !seen_[*step].was_tried() || seen_[*step].obstacle) continue;
    sightings_[event] = {*context, *step};
    widgets_seen_.insert(event.widget());
  }
}

void Ripper::follow_up(std::vector<StepIndex> steps) {
  notice(std::move(steps), true);
  run_rounds();
}

void Ripper::run_rounds() {
  while ((!next_round_.empty() || !shortcuts_.empty()) && !executor_.progress().is_cancelled()) {
    std::vector<StepIndex> round = std::exchange(next_round_.empty() ? shortcuts_ : next_round_, {});
    Selection selection(tree_.size());
    for (const StepIndex step : round) selection[step] = true;
    executor_.observe(tree_, selection, seen_);
    notice(std::move(round), false);
  }
  // Cancelling leaves steps that were planned and never tried.
  seen_.resize(tree_.size());
}

void Ripper::notice(std::vector<StepIndex> steps, bool by_chance) {
  std::erase_if(steps, [&](StepIndex step) { return !seen_[step].goes_on(); });
  std::vector<std::tuple<std::size_t, Verb, Sequence, StepIndex>> ordered;
  for (const StepIndex step : steps) {
    Sequence sequence = tree_.sequence_to(step);
    ordered.emplace_back(sequence.size(), sequence.back().verb(), std::move(sequence), step);
  }
  std::ranges::sort(ordered);
  for (const auto& [depth, verb, sequence, step] : ordered) {
    if (by_chance || depth <= longest_reach) notice(step, by_chance);
  }
}

void Ripper::notice(StepIndex step, bool by_chance) {
  const Change& change = *seen_[step].change;
  const auto sighting = sightings_.find(tree_[step].event);
  const bool is_events_own = sighting != sightings_.end() && sighting->second.step == step;
  const bool is_new = changes_seen_.insert(&change).second;
  if (is_translated(tree_, seen_, step)) return;
  // Copy changes nothing that can be seen, but it had to be enabled first, and it enables Paste.
  if (is_new || (is_events_own && disabled_.erase(tree_[step].event) > 0)) unprobed_.push_back(step);
  if (!may_offer_more(change)) return;
  const State state = state_after(tree_, seen_, step);
  // The same menu may open in the same way over other items.
  if (!is_new && innermost_open_menu(state) == nullptr) return;

  const std::vector<OfferedEvent> offers = offered_events(state, settings_);
  const bool is_far = by_chance && tree_.path_to(step).size() > short_reach;
  if (!is_far) return take_offers(step, offers);
  for (const OfferedEvent& offered : offers) {
    if (!is_wanted(offered) || ways_shortened_ >= most_ways_shortened) continue;
    if (!GrowthLimit(growth_).admit(offered.event, offered.widget->role, step,
                                    !widgets_seen_.contains(offered.event.widget()))) {
      untested_[offered.event] = more_of_a_kind;
      continue;
    }
    const StepIndex nearer = shortest_way_to(offered, step);
    if (!seen_[nearer].goes_on() || tree_.path_to(nearer).size() > longest_reach) return;
    const State there = state_after(tree_, seen_, nearer);
    take_offers(nearer, offered_events(there, settings_));
    run_rounds();
  }
}

bool Ripper::is_wanted(const OfferedEvent& offered) const {
  const auto left_out = untested_.find(offered.event);
  if (left_out != untested_.end() && (left_out->second == more_of_a_kind || left_out->second == out_of_reach))
    return false;
  const auto tries = menu_tries_.find(offered.event);
  const bool may_try_menu = offered.standing == Standing::in_closed_menu &&
                            (tries == menu_tries_.end() || tries->second < most_menu_tries);
  return !sightings_.contains(offered.event) && (offered.standing == Standing::ready || may_try_menu);
}

StepIndex Ripper::shortest_way_to(const OfferedEvent& offered, StepIndex step) {
  const Event event = offered.event;
  ++ways_shortened_;
  const auto offers_it = [&](const Suite& trials, const Observations& seen, StepIndex trial) {
    if (!seen[trial].goes_on() || !trials[trial].children.empty()) return false;
    const State state = state_after(trials, seen, trial);
    const auto is_it = [&](const OfferedEvent& other) {
      return other.event == event && other.standing <= offered.standing;
    };
    return state.find(event.widget()) != nullptr &&
           std::ranges::any_of(offered_events(state, settings_), is_it);
  };
  const StepIndex nearer =
      tree_.add(minimise(executor_, tree_.sequence_to(step), offers_it, tries_to_shorten));
  Selection selection;
  select_with_ancestors(tree_, nearer, selection);
  executor_.observe(tree_, selection, seen_);
  return nearer;
}

void Ripper::take_offers(StepIndex step, const std::vector<OfferedEvent>& offers) {
  for (const OfferedEvent& offered : offers) {
    if (sightings_.contains(offered.event)) continue;
    if (offered.standing == Standing::ready) {
      if (is_wanted(offered)) take(offered, step);
    } else if (offered.standing == Standing::skipped) {
      untested_[offered.event] = "skipped";
    } else if (offered.standing == Standing::disabled) {
      disabled_.try_emplace(offered.event, offered.menu);
      widgets_seen_.insert(offered.event.widget());
      untested_.try_emplace(offered.event, "never enabled");
    } else if (is_wanted(offered)) {
      ++menu_tries_[offered.event];
      untested_.try_emplace(offered.event, "not there when its menu opens");
      open_menus(step, offered.menu, offers);
    }
  }
}

void Ripper::take(const OfferedEvent& offered, StepIndex context) {
  const Event event = offered.event;
  if (!growth_.admit(event, offered.widget->role, context, !widgets_seen_.contains(event.widget()))) {
    untested_[event] = more_of_a_kind;
    return;
  }
  untested_.erase(event);
  const StepIndex step = tree_.add(context, event);
  sightings_[event] = {context, step};
  const bool is_shortcut = event.verb() == Verb::key && offered.widget->role == Role::menu_item;
  (is_shortcut ? shortcuts_ : next_round_).push_back(step);
}

void Ripper::open_menus(StepIndex step, Event menu, const std::vector<OfferedEvent>& offers) {
  Sequence menus;
  for (Standing standing = Standing::in_closed_menu; standing == Standing::in_closed_menu;) {
    const auto offered = std::ranges::lower_bound(offers, menu, {}, &OfferedEvent::event);
    if (offered == offers.end() || offered->event != menu || offered->standing > Standing::in_closed_menu)
      return;
    menus.insert(menus.begin(), menu);
    standing = offered->standing;
    menu = offered->menu;
  }
  for (const Event opening : menus) {
    const StepIndex known = tree_.size();
    step = tree_.add(step, opening);
    if (step == known) next_round_.push_back(step);
  }
}

void Ripper::search_for_disabled() {
  for (std::size_t found = 0; std::exchange(found, sightings_.size()) != sightings_.size();) {
    for (const auto search : {&Ripper::look_into_menus, &Ripper::follow_enablers, &Ripper::look_into_menus}) {
      const StepIndex before = tree_.size();
      (this->*search)();
      search_steps_ += tree_.size() - before;
      run_rounds();
    }
  }
}

// This also finds the dialogs that need content, such as "Save changes?".
void Ripper::follow_enablers() {
  const GuiModel gui = model();
  std::vector<Event> enablers;
  for (const auto& [event, known] : gui.events) {
    const bool adds_content =
        (event.verb() == Verb::type && is_usual_text(event.argument(), settings_)) ||
        event.verb() == Verb::drag ||
        (event.verb() == Verb::select && last_segment(event.widget()).ends_with("row")) ||
        (event.verb() == Verb::answer && event.widget().ends_with(name_of(Role::file_dialog)) &&
         seen_[sightings_.at(event).step].goes_on());
    if (adds_content && !enablers_followed_.contains(event)) enablers.push_back(event);
  }
  std::ranges::stable_sort(enablers, {}, [&](Event event) {
    return gui.find(event)->reach.size() - (event.verb() == Verb::answer ? 2 : 0);
  });
  const StepIndex limit = tree_.size() + (most_search_steps - std::min(most_search_steps, search_steps_)) / 2;
  for (const Event enabler : enablers) {
    if (enablers_followed_.size() == most_enablers || tree_.size() >= limit) break;
    enablers_followed_.insert(enabler);
    const StepIndex step = sightings_.at(enabler).step;
    if (!seen_[step].goes_on()) continue;
    const std::vector<OfferedEvent> offers = offered_events(state_after(tree_, seen_, step), settings_);
    for (const OfferedEvent& offered : offers) {
      const Verb verb = offered.event.verb();
      const bool is_command = verb == Verb::click || verb == Verb::menu || verb == Verb::close ||
                              (verb == Verb::key && offered.widget->role != Role::menu_item);
      const GuiEvent* known = gui.find(offered.event);
      if (!is_command || offered.standing > Standing::in_closed_menu || known == nullptr ||
          known->kind == EventClass::menu_open)
        continue;
      next_round_.push_back(tree_.add(tree_.add(gui.menus_to(offered.event), step), offered.event));
    }
  }
}

void Ripper::look_into_menus() {
  std::set<Event> menus;
  for (const auto& [event, menu] : disabled_) {
    if (sightings_.contains(event)) continue;
    const std::string_view popup = parent_of(event.widget());
    if (menu) menus.insert(menu);
    if (!menu && last_segment(popup) == "popup") menus.insert(Event(Verb::context, parent_of(popup)));
  }
  const StepIndex limit = tree_.size() + (most_search_steps - std::min(most_search_steps, search_steps_)) / 3;
  // The latest first: they have the most content behind them.
  for (; !menus.empty() && !unprobed_.empty() && tree_.size() < limit; unprobed_.pop_back()) {
    const StepIndex step = unprobed_.back();
    if (!seen_[step].goes_on()) continue;
    const State state = state_after(tree_, seen_, step);
    if (innermost_open_menu(state) != nullptr) continue;
    const std::vector<OfferedEvent> offers = offered_events(state, settings_);
    for (const Event menu : menus) open_menus(step, menu, offers);
  }
}

GuiModel Ripper::model() const {
  GuiModel model =
      build_event_flow(tree_, seen_, sightings_, settings_, executor_.workers().conditions().renames);
  model.untested = untested_;
  for (const auto& [event, sighting] : sightings_) {
    if (!model.events.contains(event)) model.untested[event] = out_of_reach;
  }
  return model;
}

}  // namespace dart
