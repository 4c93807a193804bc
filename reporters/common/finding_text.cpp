#include "reporters/common/finding_text.h"

#include <format>

#include "engine/support/names.h"
#include "engine/support/text.h"
#include "reporters/common/lists.h"
#include "reporters/common/wording.h"

namespace dart {
namespace {

constexpr std::size_t lines_per_field = 12;
constexpr std::size_t most_steps = 60;

using Lines = std::vector<std::string>;

// The label, with the lines in a column beside it.
std::string field(std::string_view label, const Lines& lines) {
  std::string text;
  for (const std::string& line : lines) text += std::format("  {:<8} {}\n", text.empty() ? label : "", line);
  return text;
}

template <typename Item, typename Describe>
Lines first_lines(const std::vector<Item>& items, Describe describe_item) {
  Lines lines;
  for (const Item& item : first_of(items, lines_per_field)) lines.push_back(one_line(describe_item(item)));
  if (items.size() > lines.size())
    lines.push_back(std::format("and {} more", with_commas(items.size() - lines.size())));
  return lines;
}

std::string steps_text(const Trace& trace, StepIndex last) {
  std::string text;
  const auto steps = shown_steps(trace.suite, last);
  if (steps.size() > most_steps)
    text += std::format("  The last {} of {} steps:\n", most_steps, steps.size());
  for (const auto [number, step] : last_of(steps, most_steps)) {
    const Event event = trace.suite[step].event;
    const std::string_view verb = name_of(event.verb());
    text += std::format("  {}{:>2}  {:<6} {}\n", step == last ? '>' : ' ', number, verb,
                        one_line(trace.gui.describe(event).substr(verb.size() + 1)));
  }
  return text;
}

std::string fault_text(const Fault& fault) {
  const Frame* blamed = blamed_frame(fault);
  const std::string where = blamed == nullptr ? "" : field("where", {one_line(frame_text(*blamed))});
  const bool stack_says_more = fault.stack.size() > 1 || blamed == nullptr;
  return stack_says_more ? where + field("stack", first_lines(fault.stack, frame_text)) : where;
}

}  // namespace

std::string finding_label(const Finding& finding) {
  return upper_case(finding.standing == Finding::Standing::failing ? name_of(finding.kind)
                                                                   : name_of(finding.standing));
}

std::string attempts_text(const Finding& finding) {
  if (finding.cold_attempts == 0) return {};
  return std::format("{} of {}", finding.cold_showings, counted(finding.cold_attempts, "attempt"));
}

std::string frame_text(const Frame& frame) {
  if (frame.offset != 0) return std::format("??  {}+{:#x}", frame.module, frame.offset);
  return std::format("{}  {}", frame.function.empty() ? "??" : frame.function,
                     frame.file.empty() ? frame.module : std::format("{}:{}", frame.file, frame.line));
}

std::vector<std::string> output_lines(const Finding& finding, std::size_t count) {
  const auto all =
      split(trim(finding.output.empty() && finding.fault ? finding.fault->output : finding.output), '\n');
  Lines lines;
  for (const auto line : last_of(all, count)) lines.push_back(one_line(line));
  return lines;
}

std::vector<NumberedStep> shown_steps(const Suite& suite, StepIndex last) {
  static const Event usual_start(Verb::start, default_scenario);
  std::vector<NumberedStep> shown;
  std::size_t number = 0;
  for (const StepIndex step : suite.path_to(last)) {
    if (step == last || suite[step].event != usual_start) shown.push_back({number, step});
    ++number;
  }
  return shown;
}

std::string replay_command(const Report& report, StepIndex step) {
  return std::format("dart-ci replay {}{}{}", to_text(report.trace.suite[step].id), report.flags,
                     report.command);
}

std::string approve_command(const Report& report, const Finding& finding) {
  const bool pending =
      finding.standing == Finding::Standing::failing || finding.standing == Finding::Standing::fixed;
  if (!pending || report.trace.cancelled || report.trace.suite.model) return {};
  return std::format("dart-ci approve {}{}{}", finding.id, finding.is_fault() ? " --crashes" : "",
                     report.flags);
}

std::string finding_text(const Report& report, const Finding& finding) {
  const auto describe_any = [](const auto& item) { return describe(item); };
  const std::string attempts = attempts_text(finding);
  const std::string approval = approve_command(report, finding);

  std::string text = one_line(finding.headline) + (attempts.empty() ? "" : " (" + attempts + ")") + "\n\n";
  if (finding.step != Suite::root) text += steps_text(report.trace, finding.step) + "\n";
  text += field("differs", first_lines(finding.differences, describe_any));
  text += field("varies", first_lines(finding.masks, describe_any));
  if (finding.fault) text += fault_text(*finding.fault);
  text += field("output", output_lines(finding, lines_per_field));
  if (!finding.screenshots.empty()) {
    text += field("screen", {shown_path(report.out / finding.screenshots.back())});
  }
  if (finding.step != Suite::root) text += field("rerun", {replay_command(report, finding.step)});
  if (!approval.empty()) text += field("approve", {approval});
  return log_safe(text);
}

}  // namespace dart
