#include "reporters/html/charts.h"

#include <algorithm>
#include <array>
#include <format>
#include <functional>

#include "engine/suite/prediction.h"
#include "engine/support/names.h"
#include "engine/support/text.h"
#include "reporters/common/lists.h"
#include "reporters/common/wording.h"

namespace dart {
namespace {

constexpr std::size_t bars_per_chart = 8;
// One failure among thousands of passes must still show.
constexpr double thinnest_share = 0.01;

struct Segment {
  double share;
  std::string_view colour;
};

void write_segments(Page& page, const std::vector<Segment>& segments) {
  const auto percent = [](double share) { return std::format("{:.2f}%", 100 * share); };
  page.open("svg", {{"class", "bar"}, {"aria-hidden", "true"}});
  double start = 0;
  for (const auto& [share, colour] : segments) {
    page.childless("rect",
                   {{"class", colour}, {"x", percent(start)}, {"width", percent(share)}, {"height", "100%"}});
    start += share;
  }
  page.close();
}

struct Measure {
  std::string label;
  double value = 0;
  std::string value_text;
};

void open_chart(Page& page, std::string_view title) {
  page.open("figure", {{"class", "card chart"}}).leaf("figcaption", title).open("table");
}

void write_bar_chart(Page& page, std::string_view title, std::span<const Measure> measures) {
  double largest = 0;
  for (const Measure& measure : measures) largest = std::max(largest, measure.value);
  open_chart(page, title);
  for (const Measure& measure : measures) {
    page.open("tr").leaf("td", measure.label).open("td");
    write_bar(page, measure.value, largest, "recorded");
    page.close().leaf("td", measure.value_text).close();
  }
  page.close(2);
}

void write_result_chart(Page& page, std::string_view title,
                        std::span<const std::pair<std::string, Tally>> rows) {
  open_chart(page, title);
  for (const auto& [label, tally] : rows) {
    page.open("tr").leaf("td", label).open("td");
    write_result_bar(page, tally);
    page.close().leaf("td", with_commas(tally.total())).close();
  }
  page.close(2);
}

void write_results_by_length(Page& page, const Site& site) {
  std::map<int, Tally> by_length;
  for (const ComponentView& component : site.components) {
    for (const StepIndex step : component.tests) {
      by_length[std::min<int>(site.trace.suite[step].length, bars_per_chart - 1)].add(
          outcome_of(site.report, step));
    }
  }
  std::vector<std::pair<std::string, Tally>> rows;
  for (const auto& [length, tally] : by_length)
    rows.emplace_back(std::format("Length {}{}", length, length == bars_per_chart - 1 ? "+" : ""), tally);
  write_result_chart(page, "Results by test length", rows);
}

std::vector<Measure> time_by_component(const Site& site) {
  std::vector<Measure> measures;
  for (const ComponentView& component : site.components) {
    measures.push_back({cell_text(component.name), component.seconds, duration_text(component.seconds)});
  }
  std::ranges::stable_sort(measures, std::greater{}, &Measure::value);
  return measures;
}

// A model's tests are too long to be told apart by length, and have no components.
void write_model_charts(Page& page, const Site& site) {
  const Suite& suite = site.trace.suite;
  std::map<std::string, std::pair<Tally, double>> by_stimulus;
  for (StepIndex step = 1; step < suite.size(); ++step) {
    if (!was_reached(site.trace, step) || site.trace.results[step].verdict == Verdict::blocked) continue;
    auto& [tally, seconds] = by_stimulus[suite.model->arrow_name(suite[step].event)];
    tally.add(outcome_of(site.report, step));
    seconds += site.trace.results[step].seconds;
  }
  std::vector<std::pair<std::string, Tally>> results;
  std::vector<Measure> times;
  for (const auto& [name, measures] : by_stimulus) {
    results.emplace_back(cell_text(name), measures.first);
    times.push_back({cell_text(name), measures.second, duration_text(measures.second)});
  }
  std::ranges::stable_sort(results, std::greater{},
                           [](auto& row) { return std::pair(row.second.worst(), row.second.total()); });
  std::ranges::stable_sort(times, std::greater{}, &Measure::value);
  write_result_chart(page, "Steps by stimulus", first_of(results, 2 * bars_per_chart));
  write_bar_chart(page, "Time by stimulus", first_of(times, 2 * bars_per_chart));
}

std::vector<Measure> tests_by_time(const Site& site) {
  constexpr std::array limits{0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0};
  std::array<std::uint64_t, limits.size() + 1> counts{};
  for (const ComponentView& component : site.components) {
    for (const StepIndex step : component.tests) {
      if (!was_reached(site.trace, step)) continue;
      ++counts.at(std::ranges::lower_bound(limits, site.trace.results[step].seconds) - limits.begin());
    }
  }
  std::vector<Measure> measures;
  for (std::size_t index = 0; index < counts.size(); ++index) {
    measures.push_back({index < limits.size() ? "up to " + duration_text(limits.at(index)) : "longer",
                        static_cast<double>(counts.at(index)), with_commas(counts.at(index))});
  }
  return measures;
}

}  // namespace

void write_bar(Page& page, double value, double full, std::string_view colour) {
  write_segments(page,
                 {{value <= 0 || full <= 0 ? 0 : std::clamp(value / full, thinnest_share, 1.0), colour}});
}

void write_result_bar(Page& page, const Tally& tally) {
  std::vector<Segment> segments;
  double sum = 0;
  for (const auto& [outcome, count] : tally.counts()) {
    const double share = static_cast<double>(count) / static_cast<double>(tally.total());
    sum += segments.emplace_back(Segment{std::max(share, thinnest_share), name_of(outcome)}).share;
  }
  for (Segment& segment : segments) segment.share /= sum;
  write_segments(page, segments);
}

void write_results(Page& page, const Tally& tally) {
  write_result_bar(page, tally);
  page.open("p", {{"class", "key"}});
  for (const auto& [outcome, count] : tally.counts()) {
    page.leaf("span", std::format("{} {}", with_commas(count), name_of(outcome)),
              {{"class", name_of(outcome)}});
  }
  page.close();
}

void write_charts(Page& page, const Site& site) {
  const bool has_model = site.trace.suite.model != nullptr;
  page.section("charts", "Charts",
               has_model ? "" : "The time of a test is that of its last step: it shares the others.");
  page.open("div", {{"class", "columns"}});
  if (has_model) {
    write_model_charts(page, site);
  } else {
    write_results_by_length(page, site);
    write_bar_chart(page, "Time by component", first_of(time_by_component(site), bars_per_chart));
    write_bar_chart(page, "Tests by time", tests_by_time(site));
  }
  page.close(2);
}

}  // namespace dart
