#pragma once

#include <functional>

#include "dart-ci/configuration/configuration.h"
#include "engine/executor/executor.h"
#include "platform/application/application_subject.h"

namespace dart::study {

// Asks to stop once it is told to.
struct Brake final : Progress {
  std::function<bool()> is_on;

  [[nodiscard]] bool is_cancelled() const override { return is_on && is_on(); }
  void release() { is_on = nullptr; }
};

// One worker on the program as it is built now. It reads hidden widgets and geometry too, so one trace serves
// every oracle.
struct Rig {
  Rig(const Configuration& configuration, const Renames& renames)
      : plan(plan_launch(configuration.application, complete(configuration.oracle))),
        workers(1, [this](int) { return std::make_unique<ApplicationSubject>(plan, counters); }) {
    plan.project_entries = plan_project_entries(plan.settings.project, {}, nullptr);
    workers.reset({.renames = renames});
  }

  static OracleSettings complete(OracleSettings oracle) {
    oracle.record = Level::complete;
    oracle.geometry = true;
    return oracle;
  }

  LaunchPlan plan;
  CounterMap counters;
  Brake brake;
  Workers workers;
  Executor executor{workers, brake};
};

}  // namespace dart::study
