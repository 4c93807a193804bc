#pragma once

#include <filesystem>
#include <vector>

#include "engine/model/execution/follower.h"
#include "engine/model/generation/model.h"
#include "engine/run/run.h"

namespace dart::model {

// One run of a model's suite.
class ModelRun {
 public:
  // Without a model, the suite is run as it is: nothing is fed back, and no failure is shortened.
  ModelRun(Suite suite, const Model* model, Checks checks)
      : suite_(std::move(suite)), model_(model), checks_(std::move(checks)) {}

  // What each of the executor's workers must have for its subject.
  std::unique_ptr<Subject> follow(std::unique_ptr<Subject> interface) {
    return std::make_unique<Follower>(std::move(interface), suite_, checks_, ledger_);
  }

  RunResult run(Executor& executor, const RunSettings& settings);

 private:
  void analyse(Executor& executor, RunResult& result);
  void confirm(Executor& executor, const RunSettings& settings, std::vector<Cause>& causes);

  Suite suite_;
  const Model* model_;
  Checks checks_;
  Ledger ledger_;
};

}  // namespace dart::model
