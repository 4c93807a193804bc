#include "engine/support/names.h"
#include "tests/engine/fake/bench.h"

namespace dart {
namespace {

using testing::IsEmpty;

struct SeededFault {
  Level coarsest_to_see_it;
  void (*seed)(FakeGui&);
};

const std::array<SeededFault, 4> faults{{
    {Level::complete, [](FakeGui& gui) { gui["Main/Secret"].role = Role::progress; }},
    // Main changes only while the dialog is over it.
    {Level::complete_visible,
     [](FakeGui& gui) {
       gui["Main/Reset"].look = [](const Memory& memory, Widget& reset) {
         if (memory.windows.size() > 1) reset.set(Property::style, "wrong");
       };
     }},
    {Level::active_window, [](FakeGui& gui) { gui["Main/Count"].look = shows(Property::text, "wrong"); }},
    {Level::widget, [](FakeGui& gui) { gui["Main/Add"].look = shows(Property::style, "wrong"); }},
}};

class Levels : public Bench, public testing::WithParamInterface<std::pair<Level, Level>> {
 protected:
  void SetUp() override {
    std::tie(settings.oracle.record, settings.oracle.compare) = GetParam();
    gui.add("Main/Secret", Role::label);
    gui["Main/Secret"].look = shows(Property::hidden, std::string(flag_set));
    record();
  }
};

TEST_P(Levels, SeeTheFaultsWithinThemAndNoOthers) {
  EXPECT_THAT(findings_of(run()), IsEmpty());
  const FakeGui good = gui;
  for (const auto& [coarsest, seed] : faults) {
    seed(gui = good);
    const std::vector<std::string> found = headlines_of(run());
    EXPECT_EQ(found.size(), settings.oracle.compare <= coarsest ? 1 : 0)
        << name_of(coarsest) << testing::PrintToString(found);
  }
}

TEST_P(Levels, AllSeeACrash) {
  gui["Main/Reset"].action = crashes_in("reset");
  EXPECT_THAT(findings_of(run()), testing::ElementsAre("failing crash at click Main/Reset"));
}

TEST_P(Levels, PassOnceAChangeIsApproved) {
  gui["Main/Add"].look = shows(Property::style, "One more");
  approve(run());
  EXPECT_THAT(findings_of(run()), IsEmpty());
}

std::vector<std::pair<Level, Level>> ten_combinations() {
  std::vector<std::pair<Level, Level>> pairs;
  for (int record = 0; record < 4; ++record) {
    for (int compare = record; compare < 4; ++compare)
      pairs.emplace_back(static_cast<Level>(record), static_cast<Level>(compare));
  }
  return pairs;
}

std::string combination_name(const testing::TestParamInfo<std::pair<Level, Level>>& info) {
  std::string name = std::string(name_of(info.param.first)).append("_as_").append(name_of(info.param.second));
  std::ranges::replace(name, '-', '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(, Levels, testing::ValuesIn(ten_combinations()), combination_name);

using Oracle = Bench;

TEST_F(Oracle, IgnoresOnlyWhatItIsToldTo) {
  record();
  gui["Main/Count"].look = shows(Property::text, "wrong");
  for (const char* pattern : {"*/Count", "*/Count:text", "Main"}) {
    settings.oracle.ignore = {pattern};
    EXPECT_THAT(findings_of(run()), IsEmpty()) << pattern;
  }
  settings.oracle.ignore = {"*/Count:style", "*/Wrap"};
  EXPECT_EQ(run().findings.size(), 1);
}

TEST_F(Oracle, LeavesAPropertyThatTheBaselineNeverReadForTheNextRecording) {
  record();
  Baseline older = baseline();
  older.properties.erase(Property::style);
  documents = baseline_documents(older);
  gui["Main/Add"].look = shows(Property::style, "One more");
  EXPECT_THAT(findings_of(run()), IsEmpty());
}

}  // namespace
}  // namespace dart
