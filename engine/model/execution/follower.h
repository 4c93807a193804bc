#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/model/execution/judge.h"
#include "engine/model/execution/ledger.h"
#include "engine/subject/subject.h"

namespace dart::model {

// The subject that the executor walks a model's suite with. It gives each stimulus to the testing interface,
// judges what that observes, and lets only those steps follow which belong to the outcome that happened.
//
// It goes back by starting again, and judges every step on the way, since another outcome may happen this
// time. So the interface need only go back to before the start. That has variables for its widgets, and a
// `critical` effect for a check of its own that failed.
class Follower final : public Subject {
 public:
  // The suite may grow, but only while no step is being performed.
  Follower(std::unique_ptr<Subject> interface, const Suite& suite, const Checks& checks, Ledger& ledger)
      : interface_(std::move(interface)), suite_(suite), judge_(*suite.model, checks), ledger_(ledger) {}

  void reset(const Conditions& conditions) override;
  Outcome perform(Event event) override;
  void checkpoint() override { checkpoints_.push_back(position_); }
  void go_back() override;
  bool photograph(const std::filesystem::path& file, Event next) override;
  [[nodiscard]] Provenance provenance() const override { return interface_->provenance(); }

  // That of the last step. Nothing if that failed, or was not performed.
  [[nodiscard]] std::optional<std::uint32_t> outcome() const {
    return live_ == position_ ? outcome_ : std::nullopt;
  }

 private:
  [[nodiscard]] std::uint32_t outcome_needed_by(StepIndex step) const;
  [[nodiscard]] bool can_take(StepIndex step) const;
  bool prepare_for(StepIndex step);
  void finish_live_test();
  Outcome take(StepIndex step);

  std::unique_ptr<Subject> interface_;
  const Suite& suite_;
  Judge judge_;
  Ledger& ledger_;
  std::vector<StepIndex> checkpoints_;
  StepIndex position_ = Suite::root;  // where the executor is
  StepIndex live_ = Suite::root;      // the last step that the interface performed
  std::optional<std::uint32_t> outcome_;
  Values state_;  // the model's, after that step
};

}  // namespace dart::model
