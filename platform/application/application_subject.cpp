#include "platform/application/application_subject.h"

#include <algorithm>
#include <fstream>

#include "engine/run/slow_subjects.h"
#include "engine/support/stopwatch.h"
#include "engine/support/text.h"

namespace dart {
namespace {

std::string distribution() {
  std::ifstream release("/etc/os-release");
  constexpr std::string_view key = "PRETTY_NAME=";
  for (std::string line; std::getline(release, line);) {
    if (line.starts_with(key)) return printable(unquote(line.substr(key.size())));
  }
  return "unknown";
}

// A machine that is short of time or memory can cause a hang or a SIGKILL, so those have to repeat.
Outcome vouch_for_crash(Outcome outcome, bool is_cold) {
  if (auto& fault = outcome.fault)
    fault->is_certain = is_cold && fault->kind != Fault::Kind::hang && fault->summary != "SIGKILL";
  return outcome;
}

}  // namespace

void ApplicationSubject::reset(const Conditions& conditions) {
  conditions_ = conditions;
  history_.clear();
  checkpoints_.clear();
  saved_.clear();
  performed_.reset();
  obstacle_.clear();
  started_ = {};
  // A new instance has new directories, whose names show under `has_random_paths`.
  if (!conditions.cold) instance_.reset();
}

void ApplicationSubject::save() {
  if (conditions_.cold || (!saved_.empty() && saved_.back() == performed_)) return;
  const Sequence prefix(history_.begin(), history_.begin() + static_cast<std::ptrdiff_t>(*performed_));
  if (unsavable_.contains(prefix)) return;
  const auto result = instance_->save();
  if (result) return saved_.push_back(*performed_);
  obstacle_ = result.error().reason;
  if (!result.error().has_ended) return;
  unsavable_.insert(prefix);
  performed_.reset();
}

void ApplicationSubject::return_to_last_saved() {
  const std::size_t reached = instance_->return_to(saved_.size());
  if (reached < saved_.size()) obstacle_ = "the test before could not be undone in place";
  saved_.resize(reached);
  if (reached > 0) performed_ = saved_.back();
}

Outcome ApplicationSubject::perform_next() {
  if (performed_) {
    const Event event = history_[(*performed_)++];
    Outcome outcome = vouch_for_crash(instance_->perform(event), saved_.empty());
    return event.verb() == Verb::restart ? restart_after(std::move(outcome)) : outcome;
  }
  if (!instance_) instance_.emplace(plan_, counters_);
  started_ = history_.front();
  performed_ = 1;
  return start_outcome_ = vouch_for_crash(instance_->start(started_, conditions_), true);
}

// An application that asks first, or fails as it ends, is left at that.
Outcome ApplicationSubject::restart_after(Outcome closing) {
  if (closing.has_fatal_fault() || std::ranges::count(closing.effects, clean_exit) == 0) return closing;
  saved_.clear();
  obstacle_.clear();
  return vouch_for_crash(instance_->start_again(std::move(closing)), true);
}

std::optional<Outcome> ApplicationSubject::catch_up() {
  for (;;) {
    if (!performed_ && !saved_.empty()) return_to_last_saved();
    // A point is saved only if a later step will come back to it.
    if (performed_ == 1 || (performed_ && std::ranges::binary_search(checkpoints_, *performed_))) {
      save();
      if (!performed_) continue;
    }
    if (performed_ == history_.size()) return std::nullopt;
    const Stopwatch watch;
    Outcome outcome = perform_next();
    seconds_catching_up_ += watch.seconds();
    if (outcome.goes_on()) continue;
    performed_.reset();
    return outcome.has_fatal_fault()
               ? outcome
               : Outcome{.obstacle = "an earlier step did not do again what it had done"};
  }
}

Outcome ApplicationSubject::perform(Event event) {
  if (history_.empty()) {
    if (started_ != event) saved_.clear();
    history_ = {event};
    catch_up();
    seconds_catching_up_ = 0;
    return start_outcome_;
  }
  std::optional<Outcome> stop = catch_up();
  history_.push_back(event);
  Outcome outcome = stop ? std::move(*stop) : perform_next();
  if (!outcome.goes_on()) performed_.reset();
  outcome.cold_seconds = std::exchange(seconds_catching_up_, 0);
  outcome.from_snapshot = !conditions_.cold && outcome.cold_seconds == 0;
  if (!conditions_.cold && !outcome.from_snapshot) outcome.cold_reason = obstacle_;
  return outcome;
}

void ApplicationSubject::checkpoint() { checkpoints_.push_back(history_.size()); }

void ApplicationSubject::go_back() {
  const std::size_t steps = checkpoints_.back();
  checkpoints_.pop_back();
  if (history_.size() == steps) return;
  history_.resize(steps);
  while (!saved_.empty() && saved_.back() > std::max<std::size_t>(steps, 1)) saved_.pop_back();
  performed_.reset();
}

bool ApplicationSubject::photograph(const std::filesystem::path& file, Event next) {
  return performed_ == history_.size() && instance_->photograph(file, next);
}

Provenance ApplicationSubject::provenance() const {
  if (!instance_ || instance_->toolkit().empty()) return {};
  Provenance found{{"toolkit", printable(instance_->toolkit())}, {"distribution", distribution()}};
  if (!instance_->slowness().empty()) found[slowness_key] = instance_->slowness();
  return found;
}

}  // namespace dart
