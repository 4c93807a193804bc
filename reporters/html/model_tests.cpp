
#include <algorithm>

#include "engine/suite/prediction.h"
#include "engine/support/names.h"
#include "engine/support/text.h"
#include "reporters/common/finding_text.h"
#include "reporters/common/lists.h"
#include "reporters/common/wording.h"
#include "reporters/html/causes.h"
#include "reporters/html/charts.h"
#include "reporters/html/model.h"

namespace dart {
namespace {

constexpr std::size_t steps_per_page = 2000;
constexpr std::size_t max_model_pages = 15;

struct ModelTest {
  TestOutcome outcome;
  StepIndex last;
  std::vector<StepIndex> steps;  // up to the first that was kept from running
};

std::string_view colour_of(const Site& site, TestOutcome outcome) {
  return name_of(site.is_plan ? TestOutcome::recorded : outcome);
}

// The worst first, in pages.
std::vector<std::vector<ModelTest>> paginate_model_tests(const Site& site) {
  std::vector<ModelTest> all;
  for (const StepIndex step : reported_steps(site.trace))
    all.push_back({outcome_of(site.report, step), step});
  std::ranges::stable_sort(all, std::greater{}, &ModelTest::outcome);
  std::vector<std::vector<ModelTest>> pages;
  std::size_t room = 0;
  for (ModelTest& test : all) {
    test.steps = site.trace.suite.path_to(test.last);
    const auto is_blocked = [&](StepIndex step) {
      return site.trace.results[step].verdict == Verdict::blocked;
    };
    test.steps.erase(std::ranges::find_if(test.steps, is_blocked), test.steps.end());
    if (test.steps.size() > room || pages.empty()) {
      if (pages.size() == max_model_pages) break;
      pages.emplace_back();
      room = steps_per_page;
    }
    room -= std::min(room, test.steps.size());
    pages.back().push_back(std::move(test));
  }
  return pages;
}

std::string pair_text(const std::pair<const std::string, std::string>& entry) {
  return entry.first + '=' + cell_text(entry.second);
}

// What the step changes is bold.
void write_expected(Page& page, const Prediction& prediction, const Values& before) {
  for (const AllowedOutcome& outcome : *prediction.allowed) {
    page.open("p");
    if (!outcome.name.empty()) page.leaf("i", cell_text(outcome.name) + ": ");
    for (const auto& entry : with_changes(before, outcome.changes))
      page.leaf(outcome.changes.contains(entry.first) ? "b" : "span", pair_text(entry));
    for (const Values& outputs : outcome.outputs) {
      if (&outputs != outcome.outputs.data()) page.leaf("i", "or ");
      for (const auto& entry : outputs) page.leaf("b", pair_text(entry));
    }
    page.close();
  }
}

void write_observed(Page& page, const Site& site, StepIndex step) {
  const StepResult& result = site.trace.results[step];
  if (const ChangePtr& change = site.trace.suite[step].change) {
    for (const auto& entry : values_of(change->shown)) {
      const bool differs = std::ranges::count(result.differences, entry.first, &Difference::widget) > 0;
      page.leaf(differs ? "mark" : "span", pair_text(entry));
    }
  }
  if (const Finding* finding = finding_at(site.trace, step)) {
    page.open("p");
    write_cause_link(page, site, *finding);
    page.close();
  }
}

void write_model_test(Page& page, const Site& site, const ModelTest& test) {
  const Trace& trace = site.trace;
  page.open(
      "details",
      {{"id", to_text(trace.suite[test.last].id)},
       {"class", colour_of(site, test.outcome)},
       {"open", test.outcome == TestOutcome::failed && test.steps.size() < rows_per_list ? "open" : ""}});
  page.leaf("summary", one_line(test_name(trace.suite, trace.gui, test.last)));
  page.table({"", "Stimulus", "Expected", site.is_plan ? "" : "Observed"});
  Values state;
  for (std::size_t number = 0; const StepIndex step : test.steps) {
    state = state_before(trace.suite, step, std::move(state));
    page.open("tr", {{"class", colour_of(site, outcome_of(site.report, step))}});
    page.leaf("td", std::to_string(number++)).leaf("td", site.describe(trace.suite[step].event)).open("td");
    write_expected(page, *trace.suite[step].prediction, state);
    page.close().open("td");
    write_observed(page, site, step);
    page.close(2);
  }
  page.close();
  if (test.outcome == TestOutcome::blocked) page.note("The rest could not run.");
  page.leaf("code", replay_command(site.report, test.last)).close();
}

void write_page(const Site& site, const std::vector<std::vector<ModelTest>>& pages, std::size_t part) {
  const std::string title = "Tests of " + cell_text(site.trace.suite.model->name);
  Page page(site, page_file(PageKind::tests, 1, part), title);
  page.leaf("h1", title);
  if (!site.is_plan) write_results(page, site.tally);
  page.pager(PageKind::tests, 1, pages.size(), part);
  for (std::span tests = pages[part - 1]; !tests.empty();) {
    const TestOutcome outcome = tests.front().outcome;
    const std::size_t count = std::ranges::count(tests, outcome, &ModelTest::outcome);
    page.open("details", {{"class", "card tests"}, {"open", "open"}}).open("summary");
    if (!site.is_plan) page.badge(name_of(outcome), outcome);
    page.text(counted(count, "test")).close();
    for (const ModelTest& test : tests.first(count)) write_model_test(page, site, test);
    page.close();
    tests = tests.subspan(count);
  }
  page.finish();
}

}  // namespace

void write_model_tests(Page& page, const Site& site) {
  constexpr std::size_t most_listed = 25;
  const Trace& trace = site.trace;
  const auto pages = paginate_model_tests(site);
  page.section("tests", "Tests",
               "Each has its steps, with the state that the model expects and the one observed.");
  page.table({"", "Test", "Length"});
  std::size_t shown = 0;
  for (std::size_t part = 1; part <= pages.size(); ++part) {
    write_page(site, pages, part);
    for (const ModelTest& test : pages[part - 1]) {
      if (++shown > most_listed) continue;
      page.open("tr").open("td");
      page.badge(site.is_plan ? "planned" : name_of(test.outcome),
                 site.is_plan ? TestOutcome::recorded : test.outcome);
      page.close().open("td").leaf(
          "a", one_line(test_name(trace.suite, trace.gui, test.last)),
          {{"href", page.href(page_file(PageKind::tests, 1, part), to_text(trace.suite[test.last].id))}});
      page.close().leaf("td", with_commas(trace.suite.path_to(test.last).size() - 1)).close();
    }
  }
  page.close();
  page.note_left_out(shown, most_listed, "the pages of tests").pager(PageKind::tests, 1, pages.size(), 0);
  page.note_left_out(site.tally.total(), shown, site.is_plan ? "suite.xml" : "trace.xml").close();
}

}  // namespace dart
