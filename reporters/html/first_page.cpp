#include "reporters/html/first_page.h"

#include <format>
#include <map>

#include "engine/support/names.h"
#include "engine/support/text.h"
#include "reporters/common/lists.h"
#include "reporters/common/model_facts.h"
#include "reporters/common/run_facts.h"
#include "reporters/common/wording.h"
#include "reporters/html/causes.h"
#include "reporters/html/charts.h"
#include "reporters/html/integration_tree.h"
#include "reporters/html/matrices.h"
#include "reporters/html/model.h"
#include "reporters/html/unchecked.h"

namespace dart {
namespace {

void write_verdict(Page& page, const Site& site, RunVerdict verdict) {
  const Trace& trace = site.trace;
  page.open("header", {{"class", std::format("card verdict {}", name_of(verdict.outcome))}});
  page.open("h1").leaf("b", verdict.word);
  page.text(std::format("{} in {}", counted(site.tally.total(), "test"), duration_text(trace.seconds)));
  if (!trace.findings.empty()) page.text(", " + counted(trace.findings.size(), "cause"));
  page.close();
  write_results(page, site.tally);
  if (run_fails(site.report)) {
    for (const std::string& difference : version_differences(trace)) {
      page.open("p");
      page.badge("version", TestOutcome::flaky).text(one_line(difference)).close();
    }
  }
  page.close();
}

bool changes_the_gui(const Difference& difference) {
  using enum Difference::Kind;
  return difference.kind == added || difference.kind == removed || difference.kind == renamed ||
         difference.kind == moved;
}

void write_gui_changes(Page& page, const Site& site) {
  std::map<Difference, const Finding*> distinct;
  for (const Finding& finding : site.trace.findings) {
    if (finding.standing != Finding::Standing::failing) continue;
    for (const Difference& difference : finding.differences) {
      if (changes_the_gui(difference)) distinct.emplace(difference, &finding);
    }
  }
  const std::vector<std::pair<Difference, const Finding*>> changes(distinct.begin(), distinct.end());
  page.section("changes", "GUI changes",
               changes.empty() ? "No widget was added, removed, renamed or moved." : "");
  if (!changes.empty()) {
    page.table({"Change", "Widget", "Finding"});
    for (const auto& [change, finding] : first_of(changes, rows_per_list)) {
      page.open("tr").leaf("td", name_of(change.kind)).leaf("td", cell_text(describe(change))).open("td");
      write_cause_link(page, site, *finding);
      page.close(2);
    }
    page.close();
  }
  page.note_left_out(changes.size(), rows_per_list, "trace.xml").close();
}

void write_components(Page& page, const Site& site) {
  page.section("components", "Components and tests",
               "A component is a modal window with the modeless ones that it opens.");
  write_integration_tree(page, site);
  page.table({"Component", "Event-flow graph", "Tests", "", "Results"}, "components");
  for (const ComponentView& component : first_of(site.components, rows_per_list)) {
    const auto write_link = [&](PageKind kind, const std::string& text) {
      page.open("td").leaf("a", text, {{"href", page.href(page_file(kind, component.number))}}).close();
    };
    page.open("tr").leaf("td", cell_text(component.name));
    write_link(PageKind::flow, counted(component.events.size(), "event"));
    write_link(PageKind::tests, counted(component.tests.size(), "test"));
    page.open("td");
    write_result_bar(page, component.tally);
    page.close().leaf("td", component.tally.text()).close();
  }
  page.close();
  page.note_left_out(site.components.size(), rows_per_list, "junit.xml").close();
}

void write_run(Page& page, const Site& site) {
  std::vector<Fact> facts = run_facts(site.report);
  if (!site.trace.suite.model) facts.push_back({"Oracle", std::string(name_of(site.trace.level))});
  facts.push_back({"Jobs", std::to_string(site.trace.jobs)});
  for (const auto& [what, version] : site.trace.provenance) facts.push_back({what, version});
  page.section("run", "About this run").open("dl", {{"class", "card"}});
  for (const Fact& fact : first_of(facts, rows_per_list))
    page.leaf("dt", fact.topic).leaf("dd", one_line(fact.text));
  page.close();
  page.note_left_out(facts.size(), rows_per_list, "trace.xml").close();
}

void write_plan_page(const Site& site) {
  Page page(site, first_page_file, "PLANNED");
  page.open("header", {{"class", "card verdict recorded"}}).open("h1").leaf("b", "PLANNED");
  page.text(suite_size_text(site.trace.suite));
  page.close().leaf("p", "Nothing has been run yet.").close();
  write_model(page, site);
  page.finish();
}

}  // namespace

void write_first_page(const Site& site, const SourcePages& sources) {
  if (site.is_plan) return write_plan_page(site);
  const RunVerdict verdict = run_verdict(site.report, site.tally);
  Page page(site, first_page_file, verdict.word);
  write_verdict(page, site, verdict);
  write_causes(page, site);
  if (site.trace.suite.model) {
    write_model(page, site);
    if (!site.report.code.empty()) write_code_coverage(page, site, sources);
    write_charts(page, site);
  } else {
    write_gui_changes(page, site);
    write_matrices(page, site.report.matrix);
    write_components(page, site);
    write_code_coverage(page, site, sources);
    write_charts(page, site);
    write_unchecked(page, site);
  }
  write_run(page, site);
  page.finish();
}

}  // namespace dart
