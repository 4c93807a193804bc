#include "engine/impact/impact.h"

#include "engine/documents/test_map_document.h"
#include "engine/support/files.h"
#include "tests/engine/fake/bench.h"
#include "tests/non_empty.h"
#include "tests/temporary_folder.h"

namespace dart {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

class SourceChanges : public testing::Test {
 protected:
  SourceChanges() {
    const TestMap made{.commit = "abc",
                       .setup = "def",
                       .sources = {{"app.c", "1"}, {"app.h", "2"}},
                       .functions = {{"app.c", "main", 10, 20},
                                     {"app.c", "cut", 30, 40},
                                     {"app.c", "idle", 50, 60},
                                     {"app.h", "helper", 1, 9}},
                       .sets = {{0}, {1, 3}, {}},
                       .set_of_step = {{add({}), 0},
                                       {add({"click Main/Cut"}), 1},
                                       {add({"click Main/Cut", "click Main/Paste"}), 2},
                                       {add({"click Main/Paste"}), 2},
                                       {add({"click Main/Paste", "click Main/Cut"}), 1},
                                       {add({"click Main/Paste", "click Main/Paste"}), 2}}};
    const TemporaryFolder folder;
    write_file(folder / "map.xml", test_map_document(made));
    map = read_test_map_document(folder / "map.xml");
  }

  StepId add(std::initializer_list<std::string_view> events) {
    const StepIndex step = suite.add(sequence_of(events));
    suite.mark_test(step, Purpose::matrix, static_cast<int>(events.size()));
    suite[step].change = intern({});
    return suite[step].id;
  }

  Impact after(Edit edit, const std::string& file = "app.c") const {
    if (edit.text.empty()) edit.text = {"x = 1;"};
    return impact_of({{file, {edit}}}, map, suite);
  }

  Suite suite;
  TestMap map;
};

TEST_F(SourceChanges, SelectTheStepsThatExecuteAFunctionAndThoseAfterThem) {
  const Impact impact = after({35, 2});
  EXPECT_THAT(impact.changed, ElementsAre("cut"));
  EXPECT_THAT(impact.selection, ElementsAre(true, true, true, true, true, true, false));
  EXPECT_THAT(impact.first,
              ElementsAre(ElementsAre(suite[2].id), UnorderedElementsAre(suite[2].id, suite[5].id)));
}

TEST_F(SourceChanges, ThatNoTestReachesAreNamed) {
  const Impact impact = after({50, 0});
  EXPECT_THAT(impact.unreached, ElementsAre("idle"));
  EXPECT_THAT(non_empty(impact.selection), testing::Each(false));
}

TEST_F(SourceChanges, BetweenFunctionsMatterOnlyIfTheyAreCode) {
  EXPECT_EQ(after({40, 0, {"", "// A remark."}}).untraceable, "");
  EXPECT_THAT(after({40, 0}).untraceable, HasSubstr("app.c:40 is not inside"));
  EXPECT_THAT(after({39, 3}).untraceable, HasSubstr("is not inside"));
}

TEST_F(SourceChanges, ThatCouldReachFurtherAreNotTraced) {
  EXPECT_THAT(after({50, 1}).untraceable, HasSubstr("is not inside"));
  EXPECT_THAT(after({35, 0, {" #define LIMIT 3"}}).untraceable, HasSubstr("preprocessor"));
  EXPECT_THAT(after({5, 1}, "app.h").untraceable, HasSubstr("app.h"));
  EXPECT_THAT(after({5, 1}, "other.c").untraceable, HasSubstr("other.c"));
  EXPECT_THAT(after({15, 1}).untraceable, HasSubstr("start-up"));
}

TEST_F(SourceChanges, SelectAStepThatTheMapDoesNotKnow) {
  add({"click Main/New"});
  EXPECT_TRUE(after({55, 1}).selection.back());
}

}  // namespace
}  // namespace dart
