#include "engine/guidance/referee.h"

#include <algorithm>
#include <bitset>
#include <format>

#include "engine/gui/path.h"
#include "engine/gui/patterns.h"
#include "engine/gui/verbs.h"

namespace dart {
namespace {

constexpr std::string_view before_what_was_found = ", but ";

// For one forbidden sequence: the lengths of its beginnings that the events so far end in.
using Beginnings = std::bitset<ForbiddenSequence::longest + 1>;

// The events that open the closed menus around a widget, the outermost first.
Sequence openings_for(std::string_view path, const State& state) {
  Sequence openings;
  while (!(path = parent_of(path)).empty()) {
    const Widget* outer = state.find(path);
    if (outer != nullptr && outer->role == Role::menu && !outer->is(Property::open))
      openings.insert(openings.begin(), Event(Verb::menu, path));
  }
  return openings;
}

class Referee final : public Subject {
 public:
  Referee(std::unique_ptr<Subject> subject, const Guidance& guidance)
      : subject_(std::move(subject)), guidance_(guidance) {}

  void reset(const Conditions& conditions) override {
    subject_->reset(conditions);
    renames_ = conditions.renames;
    now_ = {};
    checkpoints_.clear();
    is_looking_ = false;
  }

  Outcome perform(Event event) override {
    now_.begun.resize(guidance_.forbidden.size());
    std::vector<Beginnings> begun;
    for (const ForbiddenSequence& forbidden : guidance_.forbidden) {
      begun.push_back(advance(forbidden.events, now_.begun[begun.size()], event));
      if (begun.back()[forbidden.events.size()])
        return {.obstacle = "corrections.forbid rules out " + forbidden.text};
    }
    const std::vector<const Expectation*> due = expectations_of(event);
    std::optional<Fault> broken = first_broken(due, &Expectation::before, now_.state);
    stop_looking();
    Outcome outcome = subject_->perform(event);
    if (outcome.has_fatal_fault() || !outcome.obstacle.empty()) return outcome;
    if (!broken) broken = first_broken(due, &Expectation::after, outcome.state);
    if (broken) {
      broken->output = outcome.output;
      outcome.fault = std::move(broken);
    }

    const bool opens_menu = event.verb() != Verb::key && innermost_open_menu(outcome.state) != nullptr;
    for (std::size_t rule = 0; rule < begun.size(); ++rule)
      now_.begun[rule] = opens_menu ? now_.begun[rule] | begun[rule] : begun[rule];
    now_.state = outcome.state;
    return outcome;
  }

  void checkpoint() override {
    subject_->checkpoint();
    checkpoints_.push_back(now_);
  }

  void go_back() override {
    stop_looking();
    subject_->go_back();
    now_ = std::move(checkpoints_.back());
    checkpoints_.pop_back();
  }

  bool photograph(const std::filesystem::path& file, Event next) override {
    return subject_->photograph(file, next);
  }
  [[nodiscard]] Provenance provenance() const override { return subject_->provenance(); }

 private:
  struct Moment {
    State state;
    std::vector<Beginnings> begun;  // by forbidden sequence
  };

  [[nodiscard]] Beginnings advance(const std::vector<std::string>& patterns, Beginnings before,
                                   Event event) const {
    Beginnings after;
    before.set(0);
    for (std::size_t done = 0; done < patterns.size(); ++done) {
      if (!before[done]) continue;
      if (patterns[done] == ForbiddenSequence::gap) {
        after.set(done);
        before.set(done + 1);
      } else if (event.verb() != Verb::start && names_event(patterns[done], event, now_.state, renames_)) {
        after.set(done + 1);
      }
    }
    return after;
  }

  [[nodiscard]] std::vector<const Expectation*> expectations_of(Event event) const {
    std::vector<const Expectation*> due;
    for (const Expectation& expectation : guidance_.expectations) {
      if (is_due(expectation, event, now_.state, renames_)) due.push_back(&expectation);
    }
    return due;
  }

  std::optional<Fault> first_broken(const std::vector<const Expectation*>& due,
                                    std::vector<Condition> Expectation::* part, const State& state) {
    for (const Expectation* expectation : due) {
      for (const Condition& condition : expectation->*part) {
        if (const auto breach = look_for_breach(condition, state)) {
          return Fault{
              Fault::Kind::expectation,
              std::format("{} {}, expected that {}{}{}", part == &Expectation::after ? "after" : "before",
                          expectation->event, condition.text, before_what_was_found, breach->found)};
        }
      }
    }
    return std::nullopt;
  }

  // Many applications bring a menu's items up to date only as it opens, so a closed menu proves no breach.
  // One that does is left open for the screenshot.
  std::optional<Breach> look_for_breach(const Condition& condition, const State& state) {
    auto breach = find_breach(condition, state, now_.state, renames_);
    const Sequence openings = breach ? openings_for(breach->widget, state) : Sequence();
    if (openings.empty()) return breach;
    subject_->checkpoint();
    is_looking_ = true;
    Outcome opened;
    for (const Event opening : openings) {
      if (opened.goes_on()) opened = subject_->perform(opening);
    }
    // Behind a modal window no user can see the item.
    breach = opened.goes_on() ? find_breach(condition, opened.state, now_.state, renames_) : std::nullopt;
    if (!breach) stop_looking();
    return breach;
  }

  void stop_looking() {
    if (std::exchange(is_looking_, false)) subject_->go_back();
  }

  std::unique_ptr<Subject> subject_;
  const Guidance& guidance_;
  Renames renames_;
  Moment now_;
  std::vector<Moment> checkpoints_;
  bool is_looking_ = false;  // into a menu, from a checkpoint of its own
};

}  // namespace

std::unique_ptr<Subject> refereed(std::unique_ptr<Subject> subject, const Guidance& guidance) {
  if (guidance.forbidden.empty() && guidance.expectations.empty()) return subject;
  return std::make_unique<Referee>(std::move(subject), guidance);
}

bool is_due(const Expectation& expectation, Event event, const State& before, const Renames& renames) {
  const auto holds = [&](const Condition& condition) {
    return !find_breach(condition, before, before, renames);
  };
  const bool may_be_meant = event.verb() != Verb::start || expectation.event.starts_with("start ");
  return may_be_meant && names_event(expectation.event, event, before, renames) &&
         std::ranges::all_of(expectation.when, holds);
}

std::string_view statement_of(const Fault& broken) {
  return std::string_view(broken.summary).substr(0, broken.summary.find(before_what_was_found));
}

}  // namespace dart
