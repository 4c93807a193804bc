#include "reporters/xml/junit.h"

#include <algorithm>
#include <format>
#include <set>
#include <unordered_map>

#include "engine/support/names.h"
#include "engine/support/text.h"
#include "reporters/common/finding_text.h"
#include "reporters/common/markup.h"
#include "reporters/common/outcome.h"
#include "reporters/common/wording.h"

namespace dart {
namespace {

// Later cases of a cause only name it, so that thousands of them stay within GitLab's 30 MB.
constexpr int explained_cases_per_finding = 20;

struct Case {
  StepIndex step = 0;
  TestOutcome outcome = TestOutcome::unrun;
  const Finding* finding = nullptr;
  bool in_full = false;   // it holds the finding's whole text
  bool stand_in = false;  // it is no test, and is there only for its finding

  [[nodiscard]] bool fails() const {
    return outcome == TestOutcome::failed || outcome == TestOutcome::blocked;
  }
  [[nodiscard]] bool is_skipped() const {
    return outcome == TestOutcome::unrun || outcome == TestOutcome::known ||
           outcome == TestOutcome::tolerated;
  }
};

using Suites = std::map<std::string, std::vector<Case>>;

// Each finding is told once in full, at its own step. If that step shows something else, it gets a case to
// itself: a run that fails must never look green here.
Suites suites_of(const Report& report) {
  const Trace& trace = report.trace;
  Suites suites;
  std::set<const Finding*> told;
  for (const auto& [component, steps] : steps_by_component(trace)) {
    std::vector<Case>& cases = suites[component];
    for (const StepIndex step : steps) {
      const TestOutcome outcome = outcome_of(report, step);
      const Finding* finding = outcome > TestOutcome::recorded ? finding_at(trace, step) : nullptr;
      cases.push_back({step, outcome, finding, finding != nullptr && finding->step == step});
      if (cases.back().in_full) told.insert(finding);
    }
  }
  for (const Finding& finding : trace.findings) {
    if (told.contains(&finding) || finding.standing == Finding::Standing::fixed) continue;
    suites[component_of(trace.suite, trace.gui, finding.step)].push_back(
        {finding.step, outcome_of(report, finding), &finding, true, true});
  }
  return suites;
}

std::string seconds_text(double seconds) { return std::format("{:.3f}", seconds); }

// Jenkins splits a class name into package and class at its last dot.
std::string class_name(std::string application, std::string component) {
  std::ranges::replace(application, '.', '_');
  std::ranges::replace(component, '.', '_');
  return log_safe(application + "." + component);
}

std::string_view reason_prefix(const Case& test) {
  if (test.outcome == TestOutcome::known) return "Known failure: ";
  if (test.outcome == TestOutcome::tolerated) return "Allowed by --fail-on: ";
  return test.outcome == TestOutcome::blocked ? "Blocked: " : "";
}

class JunitWriter {
 public:
  explicit JunitWriter(const Report& report)
      : report_(report), trace_(report.trace), xml_(report.out / "junit.xml", Markup::Dialect::xml) {}

  void write() {
    const Suites suites = suites_of(report_);
    std::vector<std::string> flaws;
    if (trace_.cancelled) flaws.emplace_back("The run was cancelled");
    if (!trace_.failure.empty()) flaws.push_back(log_safe(one_line(trace_.failure)));
    std::size_t tests = report_.missed_gates.size() + flaws.size();
    std::size_t failures = tests;
    for (const auto& [component, cases] : suites) {
      tests += cases.size();
      failures += std::ranges::count_if(cases, &Case::fails);
    }
    xml_.open("testsuites", {{"name", log_safe(trace_.application)},
                             {"tests", tests},
                             {"failures", failures},
                             {"errors", 0},
                             {"time", seconds_text(trace_.seconds)}});
    for (const auto& [component, cases] : suites) write_suite(component, cases);
    write_objections("Coverage gates", "gate", report_.missed_gates);
    write_objections("The run", "incomplete", flaws);
    xml_.finish();
  }

 private:
  void write_suite(const std::string& component, const std::vector<Case>& cases) {
    const std::string name = class_name(trace_.application, component);
    double seconds = 0;
    for (const Case& test : cases) seconds += seconds_of(test);
    xml_.open("testsuite", {{"name", name},
                            {"tests", cases.size()},
                            {"failures", std::ranges::count_if(cases, &Case::fails)},
                            {"errors", 0},
                            {"skipped", std::ranges::count_if(cases, &Case::is_skipped)},
                            {"time", seconds_text(seconds)}});
    for (const Case& test : cases) write_case(test, name);
    xml_.close();
  }

  // What fails the run although no test does.
  void write_objections(std::string_view title, std::string_view type,
                        const std::vector<std::string>& objections) {
    if (objections.empty()) return;
    const std::string name = class_name(trace_.application, std::string(title));
    xml_.open("testsuite", {{"name", name},
                            {"tests", objections.size()},
                            {"failures", objections.size()},
                            {"errors", 0},
                            {"time", 0}});
    for (const std::string& objection : objections) {
      xml_.open("testcase", {{"classname", name}, {"name", objection}, {"time", 0}});
      xml_.leaf("failure", objection, {{"type", type}, {"message", objection}}).close();
    }
    xml_.close();
  }

  void write_case(const Case& test, const std::string& suite) {
    const std::string name =
        test.stand_in ? "finding " + test.finding->id : test_name(trace_.suite, trace_.gui, test.step);
    const Markup::Attributes attributes = {
        {"classname", suite}, {"name", log_safe(name)}, {"time", seconds_text(seconds_of(test))}};
    if (test.outcome == TestOutcome::passed || test.outcome == TestOutcome::recorded) {
      xml_.childless("testcase", attributes);
      return;
    }
    xml_.open("testcase", attributes);
    write_result(test);
    if (test.in_full) write_attachments(*test.finding);
    xml_.close();
  }

  void write_result(const Case& test) {
    const auto [message, text] = explain(test);
    const bool by_kind =
        test.finding != nullptr && test.outcome != TestOutcome::blocked && !test.is_skipped();
    const Markup::Attributes attributes = {
        {"type", by_kind ? name_of(test.finding->kind) : name_of(test.outcome)}, {"message", message}};
    if (test.outcome == TestOutcome::flaky) {
      xml_.open("flakyFailure", attributes).leaf("stackTrace", text).close();
    } else {
      xml_.leaf(test.fails() ? "failure" : "skipped", text, attributes);
    }
  }

  // The message and the text. GitLab shows only the text, so that repeats the message.
  std::pair<std::string, std::string> explain(const Case& test) {
    if (test.finding == nullptr) {
      const std::string reason(test.outcome == TestOutcome::unrun ? "Not run" : name_of(test.outcome));
      return {reason, reason};
    }
    const Finding& finding = *test.finding;
    if (!test.in_full && ++explained_[&finding] > explained_cases_per_finding) {
      const std::string reference = std::format("{}finding {}", reason_prefix(test), finding.id);
      return {reference, reference};
    }
    const std::string message =
        log_safe(std::format("{}{}", reason_prefix(test), one_line(finding.headline)));
    if (test.in_full) return {message, finding_text(report_, finding)};
    return {message, log_safe(std::format("{}\n\n  cause    finding {}\n  rerun    {}\n", message, finding.id,
                                          replay_command(report_, test.step)))};
  }

  // GitLab takes only the first, so the last screen leads.
  void write_attachments(const Finding& finding) {
    std::string markers;
    for (auto file = finding.screenshots.rbegin(); file != finding.screenshots.rend(); ++file) {
      markers += std::format("[[ATTACHMENT|{}]]\n", shown_path(report_.out / *file));
    }
    if (!markers.empty()) xml_.leaf("system-out", markers);
  }

  [[nodiscard]] double seconds_of(const Case& test) const {
    return test.stand_in ? 0 : trace_.results[test.step].seconds;
  }

  const Report& report_;
  const Trace& trace_;
  Markup xml_;
  std::unordered_map<const Finding*, int> explained_;
};

}  // namespace

void write_junit(const Report& report) { JunitWriter(report).write(); }

}  // namespace dart
