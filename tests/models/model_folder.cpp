#include "tests/models/model_folder.h"

#include <format>

#include "engine/support/error.h"

namespace dart {

const model::Model& ModelFolder::load(const std::vector<std::filesystem::path>& files) {
  ModelFiles found = load_model_files(files);
  if (!found.machine) throw Error("there is no model");
  interface = std::move(found.interface);
  loaded = std::make_unique<model::Model>(std::move(found.machine), std::move(found.directives));
  return *loaded;
}

Suite ModelFolder::generate(const std::string& content, const std::string& name) {
  write(name, content);
  return model::generate(load({folder / name}), {});
}

std::string ModelFolder::error_for(const std::string& content, const std::string& name) {
  try {
    generate(content, name);
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

void ModelFolder::expect_valid_document(const std::string& file, const std::string& schema) const {
  const Words command{
      "xmllint", "--noout", "--nonet", "--schema", SOURCE_DIR "/docs/schemas/" + schema + ".xsd", file};
  EXPECT_THAT(run_tool(command, folder.path()), ExitsSaying(0, "validates")) << file;
}

std::string share_of(const Suite& suite, const std::string& directive, Counting counting) {
  for (const DirectiveCoverage& row : model_coverage(suite, counting)) {
    if (row.directive->name == directive) return std::format("{} of {}", row.covered, row.directive->tasks);
  }
  return "no such directive";
}

Words gaps_in(const Suite& suite, Counting counting) {
  Words gaps;
  for (const DirectiveCoverage& row : model_coverage(suite, counting)) {
    for (const ModelOutline::Gap* gap : row.gaps) gaps.push_back(gap->task + ": " + gap->reason);
  }
  return gaps;
}

Words tests_in(const Suite& suite) {
  Words tests;
  for (StepIndex step = 1; step < suite.size(); ++step) {
    if (!suite[step].is_test()) continue;
    std::string& test = tests.emplace_back();
    for (const Event event : suite.sequence_to(step)) {
      if (event.verb() == Verb::stimulus) test.append(test.empty() ? "" : " ").append(event.widget());
    }
  }
  return tests;
}

std::size_t steps_in(const Suite& suite) {
  std::size_t steps = 0;
  for (StepIndex step = 1; step < suite.size(); ++step)
    steps += suite[step].is_test() ? suite.path_to(step).size() : 0;
  return steps;
}

}  // namespace dart
