#include "engine/model/execution/follower.h"

#include "engine/support/stopwatch.h"

namespace dart::model {
namespace {

constexpr int tries_to_come_back = 4;

std::optional<Symptom> symptom_in(const Outcome& outcome, Event event) {
  if (outcome.fault) return Symptom{.fault = std::make_shared<Fault>(*outcome.fault)};
  if (!outcome.obstacle.empty()) return Symptom{.obstacle = outcome.obstacle};
  if (outcome.effects.empty()) return std::nullopt;
  const Effect& effect = outcome.effects.front();
  const bool exited = effect.kind == Effect::Kind::exit;
  return Symptom{.differences = {complaint(event, (exited ? "exit with status " : "") + effect.text)}};
}

}  // namespace

void Follower::reset(const Conditions& conditions) {
  interface_->reset(conditions);
  interface_->checkpoint();
  checkpoints_.clear();
  position_ = live_ = Suite::root;
}

void Follower::go_back() {
  position_ = checkpoints_.back();
  checkpoints_.pop_back();
  if (checkpoints_.empty()) finish_live_test();
}

// Only now is it known which step was the last.
void Follower::finish_live_test() {
  const std::optional<Fault> fault =
      live_ != Suite::root && outcome_ ? interface_->finish_test() : std::nullopt;
  if (fault)
    ledger_.note(live_,
                 {.symptom = Symptom{.fault = std::make_shared<Fault>(*fault)}, .output = fault->output});
  live_ = Suite::root;
}

bool Follower::photograph(const std::filesystem::path& file, Event next) {
  return live_ == position_ && interface_->photograph(file, next);
}

std::uint32_t Follower::outcome_needed_by(StepIndex step) const {
  return outcome_before(suite_[step].event, *suite_[suite_[step].parent].prediction->allowed);
}

bool Follower::can_take(StepIndex step) const {
  const StepIndex parent = suite_[step].parent;
  return parent == Suite::root || (live_ == parent && outcome_ == outcome_needed_by(step));
}

bool Follower::prepare_for(StepIndex step) {
  const StepIndex parent = suite_[step].parent;
  if (can_take(step)) return true;
  if (!ledger_.has_happened(parent, outcome_needed_by(step))) return false;
  for (int tries = 0; tries < tries_to_come_back; ++tries) {
    for (const StepIndex earlier : suite_.path_to(parent)) {
      if (!can_take(earlier)) break;
      take(earlier);
      if (!outcome_) return false;
    }
    if (can_take(step)) return true;
  }
  return false;
}

Outcome Follower::take(StepIndex step) {
  if (suite_[step].parent == Suite::root) {
    finish_live_test();
    interface_->go_back();
    interface_->checkpoint();
    state_.clear();
  }
  const Stopwatch watch;
  const Event event = suite_[step].event;
  Outcome outcome = interface_->perform(event);
  Sighting sighting{.symptom = symptom_in(outcome, event),
                    .seconds = static_cast<float>(watch.seconds()),
                    .from_snapshot = outcome.from_snapshot};
  const std::vector<WidgetPtr> variables(outcome.state.begin(), outcome.state.end());
  if (outcome.goes_on()) sighting.observed = intern({.shown = variables});
  live_ = step;
  outcome_.reset();
  if (!sighting.symptom) {
    const AllowedOutcomes& allowed = *suite_[step].prediction->allowed;
    Judge::Verdict verdict = judge_.judge(allowed, state_, values_of(variables));
    state_ = with_changes(std::move(state_), allowed[verdict.outcome].changes);
    if (verdict.differences.empty()) {
      outcome_ = sighting.outcome = verdict.outcome;
    } else {
      sighting.symptom = Symptom{.differences = std::move(verdict.differences)};
    }
  }
  if (sighting.symptom) sighting.output = outcome.output;
  ledger_.note(step, std::move(sighting));
  return outcome;
}

Outcome Follower::perform(Event event) {
  position_ = suite_.find(position_, event).value();
  if (prepare_for(position_)) return take(position_);
  if (live_ == position_) outcome_.reset();
  return {.obstacle = "the step before it had another outcome"};
}

}  // namespace dart::model
