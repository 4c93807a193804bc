
#include <format>

#include "engine/documents/trace_document.h"
#include "engine/support/text.h"
#include "tests/models/model_folder.h"
#include "tests/non_empty.h"
#include "tests/reporters/sample_run.h"

namespace dart {
namespace {

using testing::HasSubstr;

using Schemas = ModelFolder;

const std::string schemas = SOURCE_DIR "/docs/schemas/";

TEST_F(Schemas, FitTheDocumentsOfAnApplication) {
  tests = "{lengths: {1: all, 2: 5}, across: 0, explore: 0, verbs: [click]}";
  use("galculator");
  run(0);
  expect_valid_document("dart-out/trace.xml", "trace");
  succeed({"generate"});
  expect_valid_document("dart-out/suite.xml", "suite");
  // With what only later approvals and `reduce` would add.
  Baseline recorded = baseline();
  recorded.masks.push_back({recorded.suite[2].event, "Main/Time", "text", "# ms"});
  recorded.known_failures = {{"SIGSEGV", recorded.suite[2].id}, {"hang", recorded.suite[3].id, false}};
  recorded.stand_ins[recorded.suite[2].id] = recorded.suite[3].id;
  recorded.gui.added.insert(recorded.suite[2].event.widget());
  recorded.gui.renames["Main/New"] = recorded.suite[3].event.widget();
  for (const auto& [name, content] : non_empty(baseline_documents(recorded))) {
    write(name, content);
    expect_valid_document(name, name.starts_with("gui") ? "gui" : "suite");
  }
}

TEST_F(Schemas, FitATraceWithEveryKindOfFinding) {
  Trace trace = sample_trace();
  trace.code = {{"main.c", 10, 5, {{1, 4}}}};
  write("trace.xml", trace_document(trace));
  expect_valid_document("trace.xml", "trace");
}

TEST_F(Schemas, FitTheDocumentsOfAModelAndRefuseDamagedOnes) {
  write("model.yml", coin +
                         "outputs: {said: any}\ndriver: [sh, -c, 'while read -r _; do echo side=edge; echo "
                         "count=0; echo ok; done']");
  EXPECT_THAT(dart_ci({"run", "--model", "model.yml"}), ExitsSaying(1, ""));
  expect_valid_document("dart-out/suite.xml", "suite");
  expect_valid_document("dart-out/trace.xml", "trace");
  for (const auto& [right, wrong] : {std::pair{"verdict=\"failed\"", "verdict=\"lost\""},
                                     {"<outcome", "<outcome why=\"\""},
                                     {" event=\"do ", " event=\""}}) {
    std::string trace = read_file(folder / "dart-out/trace.xml");
    replace_all(trace, right, wrong);
    write("damaged.xml", trace);
    EXPECT_THAT(
        run_tool({"xmllint", "--noout", "--schema", schemas + "trace.xsd", "damaged.xml"}, folder.path()),
        ExitsSaying(3, "fails to validate"));
  }
}

TEST_F(Schemas, KnowEveryNameThatTheCodeDoes) {
  const std::string text = read_file(schemas + "common.xsd") + read_file(schemas + "trace.xsd");
  for (const auto names :
       {names_of(Role{}), names_of(Property{}), names_of(Purpose{}), names_of(Level{}),
        names_of(EventClass{}), names_of(Effect::Kind{}), names_of(Verdict{}), names_of(Finding::Kind{}),
        names_of(Finding::Standing{}), names_of(Difference::Kind{}), names_of(VariableKind{})}) {
    for (const std::string_view name : non_empty(names)) EXPECT_THAT(text, HasSubstr(quote(name)));
  }
  EXPECT_THAT(text, HasSubstr(std::format("({}) ", join(names_of(Verb{}), "|"))));
}

}  // namespace
}  // namespace dart
