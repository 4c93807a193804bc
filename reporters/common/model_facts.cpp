#include "reporters/common/model_facts.h"

#include <format>

#include "engine/support/text.h"
#include "reporters/common/lists.h"
#include "reporters/common/wording.h"

namespace dart {

std::string model_size_text(const ModelOutline& outline) {
  return std::format("{}, {}", counted(outline.states, "state"), counted(outline.transitions, "transition"));
}

std::string suite_size_text(const Suite& suite) {
  std::uint64_t steps = 0;
  for (StepIndex step = 1; step < suite.size(); ++step)
    steps += suite[step].is_test() ? suite[step].length + 1 : 0;
  return std::format("{}, {}", counted(suite.test_count(), "test"), counted(steps, "step"));
}

std::string share_text(const DirectiveCoverage& row) {
  const std::uint32_t tasks = row.directive->tasks;
  return std::format("{} of {}{}", with_commas(row.covered), with_commas(tasks),
                     tasks == 0 ? "" : " (" + percent_text(row.covered, tasks) + ")");
}

std::vector<Fact> model_facts(const Suite& suite, Counting counting) {
  constexpr std::size_t most_gaps = 5;
  std::vector<Fact> facts{{"Model", std::format("{}: {}", suite.model->name, model_size_text(*suite.model))}};
  for (const std::string& note : suite.model->notes) facts.push_back({"Note", note});
  for (const DirectiveCoverage& row : model_coverage(suite, counting)) {
    const std::uint32_t uncoverable = row.directive->uncoverable;
    facts.push_back(
        {counting == Counting::planned ? "Covers" : "Covered",
         std::format(
             "{}: {}{}", row.directive->name, share_text(row),
             uncoverable == 0 ? "" : std::format("; {} cannot be covered", with_commas(uncoverable)))});
    for (const ModelOutline::Gap* gap : first_of(row.gaps, most_gaps))
      facts.push_back({"", std::format("  not {}: {}", one_line(gap->task), gap->reason)});
    if (row.gaps.size() > most_gaps) facts.push_back({"", "  and more, which the report lists"});
  }
  return facts;
}

}  // namespace dart
