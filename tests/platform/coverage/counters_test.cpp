#include <gmock/gmock.h>

#include <algorithm>

#include "platform/coverage/notes.h"
#include "tests/non_empty.h"
#include "tests/platform/coverage/error_message.h"
#include "tests/platform/coverage/sample_project.h"

namespace dart {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using wire::CoverageRecord;

std::set<std::string> functions_in(const CodeHits& hits, const CounterMap& counters) {
  for (const CodeHit& hit : non_empty(hits)) EXPECT_LT(hit.counter, counters.size());
  std::set<std::string> names;
  for (const CountedObject& object : counters.objects()) {
    const Notes notes = read_notes(object.notes);
    for (const CountedFunction& function : object.functions) {
      const auto is_its = [&](const CodeHit& hit) {
        return hit.counter - function.first_counter < function.layout.counters;
      };
      if (std::ranges::any_of(hits, is_its))
        names.insert(std::ranges::find(notes.functions, function.layout, &FunctionNotes::layout)->name);
    }
  }
  return names;
}

void read_records(const wire::Writer& records) {
  const std::string message = wire::Writer().put(records.bytes()).bytes();
  wire::Reader reader(message);
  CounterMap(true).read(reader);
}

TEST(CoverageCounters, EachStepHasOnlyItsOwnFunctions) {
  SampleProject project;
  project.build_editor();
  project.run_probed(SampleProject::editor);

  EXPECT_THAT(functions_in(project.steps.at(0), project.counters), ElementsAre("main"));
  EXPECT_THAT(functions_in(project.steps.at(1), project.counters), ElementsAre("count_words", "main"));
  EXPECT_THAT(functions_in(project.steps.at(2), project.counters),
              ElementsAre("main", "shout", "use_plugin"));
}

TEST(CoverageCounters, ProcessesShareTheirNumbers) {
  SampleProject project;
  project.build_editor();
  project.run_probed(SampleProject::editor);
  CodeCounts doubled = project.counts_by_length.at(2);
  for (std::uint64_t& count : non_empty(doubled)) count *= 2;
  project.run_probed(SampleProject::editor);

  EXPECT_EQ(project.counters.objects().size(), 3);
  EXPECT_EQ(project.counts_by_length.at(2), doubled);
}

TEST(CoverageCounters, APlainBuildHasNone) {
  SampleProject project;
  project.shell("gcc ../src/editor.c ../src/words.c -o editor -ldl $STEPS_LIBRARY");
  project.run_probed("./editor");

  EXPECT_TRUE(project.counters.empty());
  EXPECT_THAT(non_empty(project.steps), testing::Each(IsEmpty()));
  EXPECT_THAT(project.report(), IsEmpty());
}

TEST(CoverageCounters, AnUnknownCompilerIsNamed) {
  wire::Writer records;
  records.put(CoverageRecord::unknown_version).put("/opt/notepad").put(wire::GcovVersion::of_release(21, 1));
  EXPECT_THAT([&] { read_records(records); }, throws_error_with("/opt/notepad was built with GCC 21"));
}

TEST(CoverageCounters, AHitOutsideItsObjectIsRefused) {
  const wire::ObjectKey key = 7;
  wire::Writer layout;
  layout.put("a.gcda").put(std::uint32_t{1}).put(wire::FunctionLayout{.counters = 2});
  wire::Writer records;
  records.put(CoverageRecord::layout).put(key).put(layout.bytes()).put(CoverageRecord::object).put(key);
  records.put(CoverageRecord::hit).put(std::uint32_t{2}).put(std::uint64_t{1});
  EXPECT_THAT([&] { read_records(records); }, throws_error_with("damaged"));
}

}  // namespace
}  // namespace dart
