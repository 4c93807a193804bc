#pragma once

#include <string>

#include "tests/end-to-end/user_project.h"

namespace dart {

// A project with one of the applications in fixtures/verdicts/. The parameter names its toolkit.
class VerdictFixture : public UserProject, public testing::WithParamInterface<std::string> {
 protected:
  static constexpr const char* crash_at_run = "failing crash at click Main/Run";
  static constexpr const char* difference_at_run = "failing difference at click Main/Run";

  void SetUp() override { tests = "{lengths: {1: all, 2: all}, verbs: [click], explore: 0}"; }

  Trace run_variant(const std::string& variant, int expected_status, const Words& flags = {}) {
    use(fixture("verdicts-" + GetParam()), variant);
    return run(expected_status, flags);
  }

  // Records `recorded`, and expects `variant` to fail against it.
  Trace run_regression(const std::string& variant, const std::string& recorded = "") {
    run_variant(recorded, 0);
    return run_variant(variant, 1);
  }

  // Records the variant, which then has to pass from snapshots with nothing masked.
  void expect_stable(const std::string& variant) {
    const Trace recording = run_variant(variant, 0, {"--fail-on", "flaky"});
    EXPECT_THAT(recording.masks, testing::IsEmpty());
    EXPECT_THAT(recording.cold, testing::IsEmpty());
    EXPECT_THAT(findings_of(run(0, {"--cold"})), testing::IsEmpty());
  }
};

#define INSTANTIATE_FOR_TOOLKITS(suite, ...) \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::Values(__VA_ARGS__), [](const auto& test) { return test.param; })

}  // namespace dart
