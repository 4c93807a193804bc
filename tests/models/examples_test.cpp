
#include <format>
#include <regex>
#include <set>

#include "engine/support/text.h"
#include "tests/models/model_folder.h"
#include "tests/non_empty.h"

namespace dart {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Examples : public ModelFolder {
 protected:
  const Words run_files{"run", "--model", examples + "files/regression.yml", "--", fixture("files-driver")};
  const Words run_calculator{"run", "--model", examples + "calculator/model.yml"};

  // A copy of galculator that loads its keys from a file of ours, in which one handler replaces another.
  std::string galculator_with(const std::string& handler, const std::string& replacement) const {
    const std::string keys = "/usr/share/galculator/ui/basic_buttons_gtk3.ui";
    std::string layout = read_file(keys);
    replace_all(layout, handler, replacement);
    write("keys.ui", layout);
    std::string own = folder / "keys.ui";
    EXPECT_LE(own.size(), keys.size()) << "TMPDIR is too long";
    own.resize(keys.size(), '\0');
    std::string program = read_file(find_program("galculator").value());
    replace_all(program, keys, own);
    write("galculator", program);
    permissions(folder / "galculator", std::filesystem::perms::owner_all);
    return folder / "galculator";
  }
};

TEST_F(Examples, TheCalculatorsModelPassesOnGalculator) {
  succeed(run_calculator);
  const Trace trace = last_trace();
  EXPECT_EQ(share_of(trace.suite, "pairs of memory", Counting::happened), "446 of 446");
  EXPECT_THAT(gaps_in(trace.suite, Counting::happened), IsEmpty());
}

TEST_F(Examples, TheCalculatorsModelFailsWhereMemoryPlusRecallsInstead) {
  Words command = run_calculator;
  command.insert(command.end(), {"--", galculator_with("on_mplus_button_clicked", "on_mr_button_clicked")});
  EXPECT_THAT(dart_ci(command), ExitsSaying(1, "after `do add`, display is"));
  const Finding finding = last_trace().findings.at(0);
  EXPECT_EQ(finding.cold_showings, 1);
  ASSERT_THAT(finding.screenshots, Not(IsEmpty()));
  EXPECT_TRUE(exists(folder / "dart-out" / finding.screenshots.back()));
}

TEST_F(Examples, AGraphWalkerModelRunsOnAGuiWithChecksAtItsVertices) {
  write("sign.json", R"({"models": [{"startElementId": "e0",
    "vertices": [{"id": "a", "name": "v_Plus"}, {"id": "b", "name": "v_Minus"}],
    "edges": [{"id": "e0", "name": "e_Seven", "targetVertexId": "a"},
              {"id": "e1", "name": "e_Sign", "sourceVertexId": "a", "targetVertexId": "b"},
              {"id": "e2", "name": "e_Store", "sourceVertexId": "b", "targetVertexId": "b"}]}]})");
  const std::string table = R"(include: sign.json
gui:
  application: galculator
  stimuli:
    e_Seven: click Main/7
    e_Sign: click Main/button_sign
    e_Store: [click Main/button_MS, "menu Main/button_MS/popup/*"]
    v_Plus: expect Main/button_MR:disabled
)";
  const auto run_with = [&](const std::string& row) {
    write("table.yml", table + row);
    return dart_ci({"run", "--model", "table.yml"});
  };
  EXPECT_THAT(run_with(""), ExitsSaying(2, "has no row for v_Minus"));
  EXPECT_THAT(run_with("    v_Minus: expect Main/button_MR:exists"), ExitsSaying(0, "edges: 3 of 3"));
  EXPECT_THAT(run_with("    v_Minus: expect Main/button_MR:disabled"),
              ExitsSaying(1, "after `do e_Store`, Main/button_MR:disabled is false, not true"));
}

TEST_F(Examples, TheModelOfFilesPassesOnARealFolder) {
  EXPECT_THAT(succeed(run_files), HasSubstr("transitions of kind: 614 of 614"));
}

TEST_F(Examples, TheModelOfFilesFindsTheSeededFaults) {
  const std::string wrapper = read_file(SOURCE_DIR "/tests/models/subjects/faulty_files.cpp");
  const std::regex named_fault(R"re(has\("([a-z-]+)"\))re");
  const std::set<std::string> faults(
      std::sregex_token_iterator(wrapper.begin(), wrapper.end(), named_fault, 1), {});
  ASSERT_EQ(faults.size(), 20);
  for (const std::string& fault : non_empty(faults)) {
    write("dart-ci.yml", std::format("application: {{environment: {{FAULT: {}}}}}", fault));
    EXPECT_THAT(dart_ci(run_files), ExitsSaying(1, "but the model says")) << fault;
  }
}

}  // namespace
}  // namespace dart
