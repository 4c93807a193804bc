// Random changes to an application, and what must hold whatever they are.
#include "engine/gui/path.h"
#include "engine/run/approval.h"
#include "tests/engine/fake/bench.h"
#include "tests/engine/fake/dice.h"
#include "tests/non_empty.h"

namespace dart {
namespace {

using testing::IsEmpty;

class Evolution : public Bench, public testing::WithParamInterface<int> {
 protected:
  void SetUp() override {
    settings.tests.lengths = {{1, all_sequences}, {2, 40}, {3, 20}};
    settings.tests.across = 10;
    settings.oracle.record = settings.oracle.compare =
        GetParam() % 2 == 0 ? Level::complete_visible : static_cast<Level>(dice.below(4));
    record();
  }

  Control& any_command() {
    for (;;) {
      Control& control = gui.controls[dice.below(gui.controls.size())];
      if (control.role == Role::button || control.role == Role::menu_item) return control;
    }
  }

  void mutate() {
    const std::string name = "Name " + std::to_string(++mutations);
    Control& control = any_command();
    const std::string path = control.path;
    const std::string sibling = std::string(parent_of(path)) + '/' + name;
    const std::vector<std::function<void()>> mutators{
        [&] { gui.move(path, sibling); },
        [&] { gui.move(path, control.role == Role::menu_item ? "Main/Help/" + name : sibling); },
        [&] { gui.remove(path); },
        [&] {
          gui.add(sibling, control.role,
                  any_command().path.ends_with('t') ? opens("About") : Control::Action());
        },
        [&] { gui.add(sibling, control.role, [](Turn& turn) { turn.memory["count"] += 5; }); },
        [&] { control.action = {}; },
        [&] { control.action = [](Turn& turn) { ++turn.memory["wrap"]; }; },
        [&] { control.action = [](Turn& turn) { turn.exit_with(1); }; },
        [&] { control.action = crashes_in(dice.one_in(2) ? "one" : "other"); },
        [&] { control.look = shows(Property::style, name); },
        [&] { control.look = shows(Property::disabled, std::string(flag_set)); },
        [&] { control.covered = true; },
    };
    dice.pick(mutators)();
  }

  static std::vector<std::string> failures_in(const Trace& trace) {
    std::vector<std::string> failures;
    for (const Finding& finding : trace.findings) {
      if (fails(finding, FailOn::flaky))
        failures.push_back(test_name(trace.suite, trace.gui, finding.step) + ": " + finding.headline);
    }
    return failures;
  }

  Dice dice{GetParam()};
  int mutations = 0;
};

TEST_P(Evolution, ApprovingEverythingOnceMakesTheNextRunPass) {
  for (int release = 0; release < 3; ++release) {
    for (int count = 1 + dice.below(3); count > 0; --count) mutate();
    const Trace trace = run();
    EXPECT_EQ(tests_with(Verdict::unrun, trace), 0);
    if (failures_in(trace).empty()) continue;
    approve(trace);
    const Trace next = run();
    ASSERT_THAT(failures_in(next), IsEmpty())
        << "after approving " << testing::PrintToString(failures_in(trace));
    EXPECT_EQ(tests_with(Verdict::unrun, next), 0);
  }
}

TEST_P(Evolution, ApprovingOneAtATimeComesToAnEnd) {
  for (int count = 0; count < 4; ++count) mutate();
  Trace trace = run();
  const std::vector<std::string> first = failures_in(trace);
  for (std::size_t round = 0; round < 2 * first.size() && !failures_in(trace).empty(); ++round) {
    std::vector<bool> chosen(trace.findings.size());
    chosen[dice.below(failures_in(trace).size())] = true;
    approve(trace, chosen);
    trace = run();
  }
  EXPECT_THAT(failures_in(trace), IsEmpty()) << "from " << testing::PrintToString(first);
}

TEST_P(Evolution, AnApprovedBaselineTestsEveryEventThatAFreshOneWould) {
  // A coarser level does not see every new widget.
  settings.oracle = {};
  record();
  for (int release = 0; release < 3; ++release) {
    mutate();
    const Trace trace = run();
    if (std::ranges::any_of(trace.findings, is_approvable)) approve(trace);
  }
  const auto events_in = [](const GuiModel& model) {
    std::set<std::string> events;
    for (const auto& [event, known] : non_empty(model.events)) {
      events.insert(Event(event.verb(), current_path(event.widget(), model.renames), event.argument()).id());
    }
    return events;
  };
  const std::set<std::string> approved = events_in(baseline().gui);
  for (const std::string& event : non_empty(events_in(record().gui)))
    EXPECT_TRUE(approved.contains(event)) << event;
}

INSTANTIATE_TEST_SUITE_P(, Evolution, testing::Range(0, 16));

}  // namespace
}  // namespace dart
