#include "reporters/html/model.h"

#include <format>

#include "engine/support/names.h"
#include "engine/support/text.h"
#include "reporters/common/lists.h"
#include "reporters/common/model_facts.h"
#include "reporters/common/wording.h"
#include "reporters/html/charts.h"

namespace dart {
namespace {

void write_gaps(Page& page, const Site& site, const DirectiveCoverage& row) {
  if (row.gaps.empty()) return;
  constexpr std::size_t short_list = 10;
  page.open("details", {{"class", "card"}, {"open", row.gaps.size() <= short_list ? "open" : ""}});
  page.leaf("summary", std::format("Not covered: {}", cell_text(row.directive->name)));
  page.table({"Task", "Why"});
  for (const ModelOutline::Gap* gap : first_of(row.gaps, rows_per_list))
    page.open("tr")
        .open("td")
        .leaf("code", one_line(gap->task))
        .close()
        .leaf("td", cell_text(gap->reason))
        .close();
  page.close();
  page.note_left_out(row.gaps.size(), rows_per_list, site.is_plan ? "suite.xml" : "trace.xml").close();
}

void write_coverage(Page& page, const Site& site) {
  const ModelOutline& outline = *site.trace.suite.model;
  const auto rows = model_coverage(site.trace.suite, site.is_plan ? Counting::planned : Counting::happened);
  page.section("coverage", "Model coverage",
               std::format("{} has {}. {}", cell_text(outline.name), model_size_text(outline),
                           site.is_plan ? "This is what the tests cover if every outcome happens."
                                        : "Only a step that passed covers anything."));
  for (const std::string& note : outline.notes) page.note(one_line(note));
  page.table({"Directive", "", site.is_plan ? "Planned" : "Covered", "Cannot be covered"}, "numbers");
  for (const DirectiveCoverage& row : first_of(rows, rows_per_list)) {
    page.open("tr").leaf("td", cell_text(row.directive->name)).open("td");
    write_bar(page, row.covered, row.directive->tasks, site.is_plan ? "recorded" : "passed");
    page.close().leaf("td", share_text(row)).leaf("td", with_commas(row.directive->uncoverable)).close();
  }
  page.close();
  for (const DirectiveCoverage& row : first_of(rows, rows_per_list)) write_gaps(page, site, row);
  page.open("details", {{"class", "card"}}).leaf("summary", counted(outline.variables.size(), "variable"));
  page.table({"Variable", "Kind", "Range"});
  for (const auto& [name, kind, range] : first_of(outline.variables, rows_per_list))
    page.open("tr")
        .leaf("td", cell_text(name))
        .leaf("td", name_of(kind))
        .leaf("td", cell_text(range))
        .close();
  page.close(3);
}

}  // namespace

void write_model(Page& page, const Site& site) {
  write_coverage(page, site);
  write_model_graph(page, site);
  write_model_tests(page, site);
}

}  // namespace dart
