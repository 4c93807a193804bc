#include "reporters/html/test_tree.h"

#include <algorithm>
#include <format>

#include "engine/support/names.h"
#include "engine/support/text.h"
#include "reporters/common/finding_text.h"
#include "reporters/common/lists.h"
#include "reporters/common/wording.h"
#include "reporters/html/causes.h"
#include "reporters/html/charts.h"

namespace dart {
namespace {

constexpr std::size_t tests_per_page = 500;
constexpr std::size_t most_tests = 10'000;
constexpr std::size_t max_steps_per_page = 24;
constexpr std::size_t most_differences = 3;

struct Test {
  TestOutcome outcome;
  int length;
  StepIndex step;
  std::size_t component;

  [[nodiscard]] auto group() const { return std::pair(-static_cast<int>(outcome), length); }
};

// By component.
std::vector<std::vector<Test>> tests_to_show(const Site& site) {
  std::vector<Test> all;
  for (const ComponentView& component : site.components) {
    for (const StepIndex step : component.tests) {
      all.push_back(
          {outcome_of(site.report, step), site.trace.suite[step].length, step, component.number - 1});
    }
  }
  std::ranges::stable_sort(all, {}, &Test::group);
  std::vector<std::vector<Test>> shown(site.components.size());
  for (const Test& test : first_of(all, most_tests)) shown[test.component].push_back(test);
  return shown;
}

void write_step(Page& page, const Site& site, NumberedStep numbered) {
  const auto [number, step] = numbered;
  const StepResult& result = site.trace.results[step];
  page.open("li", {{"class", name_of(outcome_of(site.report, step))}, {"value", number}});
  page.text(site.describe(site.trace.suite[step].event)).leaf("small", duration_text(result.seconds));
  if (const Finding* finding = finding_at(site.trace, step)) write_cause_link(page, site, *finding);
  for (const Difference& difference : first_of(result.differences, most_differences)) {
    page.leaf("p", cell_text(describe(difference)));
  }
  page.note_left_out(result.differences.size(), most_differences, "trace.xml").close();
}

void write_test(Page& page, const Site& site, const Test& test) {
  const Trace& trace = site.trace;
  page.open("details", {{"class", name_of(test.outcome)}});
  page.leaf("summary", one_line(test_name(trace.suite, trace.gui, test.step))).open("ol");
  const auto steps = shown_steps(trace.suite, test.step);
  for (const NumberedStep step : last_of(steps, max_steps_per_page)) write_step(page, site, step);
  page.close().leaf("code", replay_command(site.report, test.step)).close();
}

void write_groups(Page& page, const Site& site, std::span<const Test> tests) {
  while (!tests.empty()) {
    const Test& first = tests.front();
    const std::size_t count =
        std::ranges::upper_bound(tests, first.group(), {}, &Test::group) - tests.begin();
    page.open("details", {{"class", "card tests"}, {"open", "open"}}).open("summary");
    page.badge(name_of(first.outcome), first.outcome);
    page.text(std::format("{} of length {}", counted(count, "test"), first.length)).close();
    for (const Test& test : tests.first(count)) write_test(page, site, test);
    page.close();
    tests = tests.subspan(count);
  }
}

}  // namespace

void write_test_pages(const Site& site) {
  const auto shown = tests_to_show(site);
  for (const ComponentView& component : site.components) {
    const std::vector<Test>& tests = shown[component.number - 1];
    const std::size_t parts = std::max<std::size_t>(1, (tests.size() + tests_per_page - 1) / tests_per_page);
    for (std::size_t part = 1; part <= parts; ++part) {
      const std::string title = "Tests of " + cell_text(component.name);
      Page page(site, page_file(PageKind::tests, component.number, part), title);
      page.leaf("h1", title);
      write_results(page, component.tally);
      page.pager(PageKind::tests, component.number, parts, part);
      write_groups(page, site, first_of(tests, part * tests_per_page).subspan((part - 1) * tests_per_page));
      if (part == parts) page.note_left_out(component.tests.size(), tests.size(), "junit.xml");
      page.finish();
    }
  }
}

}  // namespace dart
