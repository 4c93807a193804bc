// The part of the fault study that drives the application. In a folder with dart-ci.yml and a baseline, it
// prints a line of JSON with the program's statements. Then, for each line of JSON that names a mutated
// statement, it tests the program as it is built at that moment, and prints which steps find the mutant.
#include <csignal>
#include <iostream>
#include <nlohmann/json.hpp>

#include "benchmarks/fault_judge/trial.h"
#include "engine/documents/baseline_folder.h"
#include "engine/support/text.h"
#include "platform/sandbox/enclosure.h"

namespace dart::study {
namespace {

using nlohmann::json;

json statements_of(const Survey& survey) {
  json statements = json::array();
  for (const auto& [line, steps] : survey.tests.steps) {
    const bool at_start = !steps.empty() && survey.tests.suite[steps.front()].parent == Suite::root;
    statements.push_back(
        {{"file", line.first}, {"line", line.second}, {"executed", !steps.empty()}, {"at_start", at_start}});
  }
  return statements;
}

json result_of(const Trial& trial, const Suite& suite) {
  json finders;
  for (const auto& [oracle, steps] : trial.finders) {
    json& ids = finders[std::string(oracle)] = json::array();
    for (const StepIndex step : steps) ids.push_back(to_text(suite[step].id));
  }
  return {{"finders", finders},
          {"symptom", printable(trial.symptom)},
          {"cut_short", trial.cut_short},
          {"crashes_when_clicked", trial.crashes_when_clicked ? json(*trial.crashes_when_clicked) : json()}};
}

void serve(bool with_clicks) {
  const Configuration configuration = load_configuration("dart-ci.yml");
  const Baseline baseline = read_baseline(load_documents("dart-baseline"), "dart-baseline");
  const Survey surveyed = survey(configuration, baseline, with_clicks);
  std::cout << statements_of(surveyed) << std::endl;
  for (std::string request; std::getline(std::cin, request);) {
    const json mutant = json::parse(request);
    const Trial trial = try_mutant(configuration, baseline.gui.renames, surveyed,
                                   {mutant["file"], mutant["line"]}, mutant["clicks"]);
    std::cout << result_of(trial, surveyed.tests.suite) << std::endl;
  }
}

}  // namespace
}  // namespace dart::study

int main(int argc, char** argv) try {
  if (const auto status = dart::run_as_helper(argc, argv)) return *status;
  std::signal(SIGPIPE, SIG_IGN);
  dart::study::serve(argc > 1 && std::string_view(argv[1]) == "--clicks");
  return 0;
} catch (const std::exception& error) {
  std::cerr << "fault-judge: " << error.what() << '\n';
  return 2;
}
