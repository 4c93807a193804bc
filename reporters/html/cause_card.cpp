#include "reporters/html/cause_card.h"

#include <algorithm>
#include <format>

#include "engine/support/names.h"
#include "engine/support/text.h"
#include "reporters/common/finding_text.h"
#include "reporters/common/lists.h"
#include "reporters/common/wording.h"

namespace dart {
namespace {

constexpr std::size_t most_steps = 24;
constexpr std::size_t most_rows = 25;
constexpr std::size_t context_bytes = 40;
constexpr std::size_t marked_bytes = 160;

void write_screenshot(Page& page, const std::string& file, std::string_view description) {
  page.open("a", {{"href", page.href(file)}});
  page.childless("img", {{"src", page.href(file)}, {"alt", description}, {"loading", "lazy"}}).close();
}

void write_steps(Page& page, const Site& site, const Finding& finding) {
  const auto steps = shown_steps(site.trace.suite, finding.step);
  if (steps.empty()) return;
  if (steps.size() > most_steps) page.note(std::format("The last {} of {} steps.", most_steps, steps.size()));
  page.open("ol", {{"class", finding.screenshots.empty() ? "steps" : "steps screens"}});
  for (const auto [number, step] : last_of(steps, most_steps)) {
    page.open("li", {{"class", step == finding.step ? "blamed" : ""}}).open("p");
    page.leaf("b", std::to_string(number)).leaf("code", site.describe(site.trace.suite[step].event)).close();
    if (number > 0 && number <= finding.screenshots.size()) {
      write_screenshot(page, finding.screenshots[number - 1],
                       std::format("The screen before step {}", number));
    }
    page.close();
  }
  if (finding.screenshots.size() > steps.back().number) {
    page.open("li").open("p").leaf("span", "The screen afterwards").close();
    write_screenshot(page, finding.screenshots.back(), "The screen after the last step");
    page.close();
  }
  page.close();
}

// The value, with the part in which it differs from the other marked. What they share is cut short, so that a
// change deep in a long text still shows.
void write_value(Page& page, std::string_view value, std::string_view other, TestOutcome colour) {
  const auto character_start = [&](std::size_t at) { return first_bytes(value, at).size(); };
  const std::size_t same_start = std::ranges::mismatch(value, other).in1 - value.begin();
  const std::size_t same_end =
      std::mismatch(value.rbegin(), value.rend() - same_start, other.rbegin(), other.rend() - same_start)
          .first -
      value.rbegin();
  const std::size_t begin = character_start(same_start);
  std::size_t end = value.size() - same_end;
  while (character_start(end) != end && end < value.size()) ++end;
  const std::size_t context = character_start(begin - std::min(begin, context_bytes));

  page.open("td", {{"class", std::format("value {}", name_of(colour))}});
  if (value.empty()) page.leaf("i", "nothing");
  page.text(context > 0 ? "..." : "").text(one_line(value.substr(context, begin - context)));
  if (end > begin) page.leaf("mark", one_line(value.substr(begin, end - begin), marked_bytes));
  page.text(one_line(value.substr(end), context_bytes)).close();
}

void write_difference(Page& page, const Difference& difference) {
  const auto property = named<Property>(difference.property);
  page.open("tr").open("td").leaf(
      "code", difference.widget.empty() ? "the application" : cell_text(difference.widget));
  page.close().leaf("td", difference.property.empty() ? name_of(difference.kind) : difference.property);
  if (property && is_flag(*property)) {
    page.leaf("td", difference.expected.empty() ? "no" : "yes", {{"class", "value passed"}});
    page.leaf("td", difference.actual.empty() ? "no" : "yes", {{"class", "value failed"}});
  } else {
    write_value(page, difference.expected, difference.actual, TestOutcome::passed);
    write_value(page, difference.actual, difference.expected, TestOutcome::failed);
  }
  page.close();
}

void write_differences(Page& page, std::string_view subject, const std::vector<Difference>& differences) {
  if (differences.empty()) return;
  page.table({subject, "What", "Expected", "Actual"}, "differences");
  for (const Difference& difference : first_of(differences, most_rows)) write_difference(page, difference);
  page.close();
  page.note_left_out(differences.size(), most_rows, "trace.xml");
}

void write_masks(Page& page, const std::vector<Mask>& masks) {
  if (masks.empty()) return;
  page.leaf("h4", "Approving it masks").open("pre");
  for (const Mask& mask : first_of(masks, most_rows)) page.text(cell_text(describe(mask)) + "\n");
  page.close();
  page.note_left_out(masks.size(), most_rows, "trace.xml");
}

void write_stack(Page& page, const Fault& fault) {
  if (fault.stack.empty()) return;
  page.leaf("h4", "Stack").open("pre", {{"class", "stack"}});
  const Frame* blamed = blamed_frame(fault);
  for (const Frame& frame : first_of(fault.stack, most_rows)) {
    page.leaf(&frame == blamed ? "mark" : frame.own ? "b" : "span", cell_text(frame_text(frame))).text("\n");
  }
  page.close();
  page.note_left_out(fault.stack.size(), most_rows, "trace.xml");
}

void write_command(Page& page, std::string_view purpose, const std::string& command) {
  if (!command.empty()) page.leaf("dt", purpose).open("dd").leaf("code", command).close();
}

}  // namespace

void write_cause_card(Page& page, const Site& site, const Finding& finding) {
  const TestOutcome outcome = outcome_of(site.report, finding);
  page.open("article", {{"id", finding.id}, {"class", std::format("card cause {}", name_of(outcome))}})
      .open("h3");
  page.badge(finding_label(finding), outcome).text(one_line(finding.headline)).close();
  std::vector<std::string> details{"Finding " + finding.id};
  if (finding.tests > 0) details.push_back(counted(finding.tests, "test"));
  if (finding.cold_attempts > 0)
    details.push_back("seen in " + attempts_text(finding) + " from a fresh start");
  page.note(join(details, " · "));

  write_steps(page, site, finding);
  write_differences(page, site.trace.suite.model ? "Variable" : "Widget", finding.differences);
  write_masks(page, finding.masks);
  if (finding.fault) write_stack(page, *finding.fault);
  if (const auto lines = output_lines(finding, most_rows); !lines.empty()) {
    page.leaf("h4", "Output").leaf("pre", join(lines, "\n"));
  }
  page.open("dl", {{"class", "commands"}});
  if (finding.step != Suite::root) write_command(page, "Replay", replay_command(site.report, finding.step));
  write_command(page, "Approve", approve_command(site.report, finding));
  page.close(2);
}

}  // namespace dart
