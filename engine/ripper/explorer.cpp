#include "engine/ripper/explorer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>

#include "engine/gui/focus.h"
#include "engine/ripper/restarts.h"
#include "engine/ripper/revealers.h"
#include "engine/ripper/translation.h"
#include "engine/subject/branches.h"
#include "engine/support/hash.h"
#include "engine/support/stopwatch.h"

namespace dart {
namespace {

using Standing = OfferedEvent::Standing;

constexpr std::size_t walks_in_round = 8;
constexpr std::size_t steps_in_walk = 48;
// A branch of a walk ends after this many steps in a row that bring nothing new. Branches differ in that,
// from one step, which tries what is next to a new state, to a long way.
constexpr auto patiences = std::to_array<int>({1, 1, 1, 2, 1, 1, 4, 1, 1, 12});
constexpr std::size_t longest_origin = 36;
// The entries of a longer menu share the chances of this many.
constexpr double usual_menu_size = 12;
constexpr int values_of_interest = 10;
constexpr std::uint64_t steps_per_revealer = 6;
constexpr std::uint64_t steps_per_restart = 1000;

bool opens_menu(const Change& change) {
  return std::ranges::any_of(change.updated, [](const Change::Update& update) {
    return std::ranges::count(update.properties, std::pair(Property::open, std::string(flag_set))) > 0;
  });
}

}  // namespace

bool Explorer::Novelty::absorb(Event event, const Change& change, const CodeHits& hits,
                               const Novelty* known) {
  const std::size_t before = features.size();
  const auto add = [&](std::uint64_t feature) {
    return (known == nullptr || !known->features.contains(feature)) && features.insert(feature).second;
  };
  for (const std::uint64_t branch : branches_in(hits)) add(branch);
  for (const auto& widget : change.shown) add(hash_of(widget->path));
  for (const Effect& effect : change.effects) add(hash_of(effect.subject(), event.hash()));
  for (const auto& update : change.updated) {
    for (const auto& [property, value] : update.properties) {
      if (is_of_focus(property)) continue;
      const std::uint64_t place = hash_of(update.path, static_cast<std::uint64_t>(property));
      if (!is_flag(property)) add(combine(place, event.hash()));
      const auto earlier = known != nullptr && known->values.contains(place) ? known->values.at(place) : 0;
      if (values[place] + earlier < values_of_interest && add(hash_of(value, place))) ++values[place];
    }
  }
  return features.size() > before;
}

std::vector<StepIndex> Explorer::explore(std::uint64_t steps, double seconds) {
  const Stopwatch watch;
  seen_.resize(tree_.size());
  for (StepIndex step = 1; step < tree_.size(); ++step) {
    if (seen_[step].goes_on() && !is_translated(tree_, seen_, step) &&
        novelty_.absorb(tree_[step].event, *seen_[step].change, {}, nullptr))
      origins_.push_back({step});
    if (seen_[step].has_fatal_fault()) ++endings_[tree_[step].event];
  }
  for (std::uint64_t spent = 0, round = 0; (spent < steps || watch.seconds() < seconds) && !origins_.empty();
       ++round) {
    if (executor_.progress().is_cancelled()) break;
    const std::vector<StepIndex> origins = choose_origins();
    std::vector<std::vector<Taken>> walks(origins.size());
    executor_.workers().run(walks.size(), [&](Subject& subject, std::size_t index) {
      walks[index] = walk_from(subject, origins[index],
                               combine(tree_[origins[index]].id, round * walks_in_round + index));
    });
    std::vector<StepIndex> taken;
    for (std::size_t index = 0; index < walks.size(); ++index) take_in(origins[index], walks[index], taken);
    // Ripping what the walks turned up can take far more steps than they did.
    const StepIndex before_ripping = tree_.size();
    ripper_.follow_up(std::move(taken));
    spent += walks.size() * steps_in_walk + (tree_.size() - before_ripping);
  }
  std::ranges::copy(other_finds_, std::back_inserter(finds_of_code_));
  std::ranges::copy(follow_with_revealers(executor_, settings_, ripper_.model(), tree_, seen_, finds_of_code_,
                                          steps / steps_per_revealer),
                    std::back_inserter(kept_));
  std::ranges::copy(follow_with_restarts(executor_, settings_, tree_, seen_, steps / steps_per_restart),
                    std::back_inserter(kept_));
  return kept_;
}

// Half are the newest, to push on from a find, and half are spread over the rest.
std::vector<StepIndex> Explorer::choose_origins() {
  std::vector<StepIndex> chosen;
  for (std::size_t walk = 0; walk < walks_in_round; ++walk) {
    const auto key = [&](const Origin& origin) {
      return std::pair(origin.visits, walk % 2 == 0 ? ~std::uint64_t{origin.step} : tree_[origin.step].id);
    };
    Origin& origin = *std::ranges::min_element(origins_, {}, key);
    ++origin.visits;
    chosen.push_back(origin.step);
  }
  return chosen;
}

Event Explorer::choose_event(const State& state, std::uint64_t seed) const {
  const auto times = [](const auto& counts, Event event) {
    return counts.contains(event) ? counts.at(event) : 0;
  };
  std::pair<double, Event> best{std::numeric_limits<double>::infinity(), {}};
  const std::vector<OfferedEvent> offers = offered_events(state, settings_);
  for (const OfferedEvent& offered : offers) {
    // An item stands for the opening of its menu, so that a menu of twenty is chosen twenty times as often.
    const bool is_listed_menu =
        offered.widget->role == Role::menu && !state.descendants(offered.widget->path).empty();
    if (offered.standing > Standing::in_closed_menu || is_listed_menu) continue;
    const auto siblings =
        static_cast<double>(offered.menu ? state.descendants(offered.menu.widget()).size() : 0);
    const double reluctance = std::sqrt(1 + times(performed_, offered.event)) *
                              (1 + 4 * times(endings_, offered.event)) *
                              std::max(1.0, siblings / usual_menu_size);
    const double key = exponential(combine(seed, offered.event.hash())) * reluctance;
    if (key < best.first) best = {key, offered.event};
  }
  return best.second;
}

std::vector<Explorer::Taken> Explorer::walk_from(Subject& subject, StepIndex origin,
                                                 std::uint64_t seed) const {
  subject.checkpoint();
  Outcome start;
  for (const Event event : tree_.sequence_to(origin)) {
    if (start.goes_on()) start = executor_.perform(subject, event);
  }
  std::vector<Taken> taken;
  Novelty found;
  for (std::size_t branch = 0; start.goes_on() && taken.size() < steps_in_walk && branch < steps_in_walk;
       ++branch) {
    subject.checkpoint();
    State state = start.state;
    Sequence sequence;
    const int patience = patiences[(seed + branch) % patiences.size()];
    for (int dull = 0;
         (dull < patience || innermost_open_menu(state) != nullptr) && taken.size() < steps_in_walk;) {
      const Event event = choose_event(state, seed = combine(seed, branch));
      if (!event || executor_.progress().is_cancelled()) break;
      Outcome outcome = executor_.perform(subject, event);
      executor_.progress().advance();
      sequence.push_back(event);
      const Taken& step =
          taken.emplace_back(Taken{sequence, observation_of(state, outcome), std::move(outcome.hits)});
      if (!outcome.goes_on()) break;
      dull = found.absorb(event, *step.observation.change, step.hits, &novelty_) ? 0 : dull + 1;
      state = std::move(outcome.state);
    }
    subject.go_back();
  }
  subject.go_back();
  return taken;
}

void Explorer::take_in(StepIndex origin, const std::vector<Taken>& walk, std::vector<StepIndex>& taken) {
  // A fault in what was new may show only in what is done next, so that is kept too.
  std::optional<StepIndex> find;
  for (const auto& [sequence, observation, hits] : walk) {
    const Event event = sequence.back();
    const StepIndex step = tree_.add(sequence, origin);
    seen_.resize(tree_.size());
    if (!seen_[tree_[step].parent].goes_on()) continue;
    if (!seen_[step].was_tried() || observation.has_fatal_fault()) seen_[step] = observation;
    if (observation.has_fatal_fault()) {
      for (const StepIndex child : tree_[step].children) forget(tree_, child, seen_);
    }
    ++performed_[event];
    if (!observation.goes_on() && !observation.obstacle) ++endings_[event];
    taken.push_back(step);
    const bool has_new_code = std::ranges::any_of(
        branches_in(hits), [&](std::uint64_t branch) { return !novelty_.features.contains(branch); });
    const bool is_new = observation.change && seen_[step].change && !is_translated(tree_, seen_, step) &&
                        novelty_.absorb(event, *observation.change, hits, nullptr);
    const bool follows_find = find == tree_[step].parent && observation.change && seen_[step].change;
    const bool only_leads_on = follows_find && !is_new && opens_menu(*observation.change);
    if (is_new || observation.has_fatal_fault() || (follows_find && !only_leads_on)) kept_.push_back(step);
    if (is_new) (has_new_code ? finds_of_code_ : other_finds_).push_back(step);
    if (is_new || only_leads_on) find = step;
    if (is_new && seen_[step].goes_on() && tree_.path_to(step).size() <= longest_origin)
      origins_.push_back({step});
  }
}

}  // namespace dart
