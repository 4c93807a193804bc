#include "tests/reporters/sample_run.h"

#include <algorithm>
#include <cstdlib>
#include <format>

#include "engine/support/error.h"
#include "engine/support/files.h"

namespace dart {
namespace {

const Event start(Verb::start, default_scenario);

StepIndex add_test(Trace& trace, const Sequence& events, Verdict verdict,
                   std::optional<std::uint32_t> finding = {}) {
  const StepIndex step = trace.suite.add(events, trace.suite.add(Suite::root, start));
  trace.suite.mark_test(step, Purpose::matrix, static_cast<int>(events.size()));
  trace.results.resize(trace.suite.size(), {.verdict = Verdict::passed});
  trace.results[step] = {.verdict = verdict, .seconds = 0.004F * events.size(), .finding = finding};
  return step;
}

Event add_event(Trace& trace, std::string_view id, GuiEvent known) {
  const Event event = Event::parse(id);
  trace.gui.events[event] = std::move(known);
  return event;
}

void let_all_events_follow(GuiModel& gui) {
  for (auto& [event, known] : gui.events) {
    if (known.kind == EventClass::termination || !known.opens.empty()) continue;
    for (const auto& [next, other] : gui.events) {
      if (other.component == known.component) known.follows.push_back(next);
    }
  }
}

void add_findings(Trace& trace) {
  const Fault crash{.summary = "SIGSEGV",
                    .stack = {{.function = "QPainter::begin", .module = "libQt6Gui.so.6"},
                              {"Exporter::write", "notepad", "src/exporter.cpp", 88, true},
                              {"main", "notepad", "src/main.cpp", 12, true}}};
  trace.findings = {
      {.id = "c4a511",
       .kind = Finding::Kind::crash,
       .headline = "notepad died with SIGSEGV in Exporter::write",
       .fault = crash,
       .output = "QPainter::begin: no paint device\n",
       .screenshots = {"screens/c4a511-1.png", "screens/c4a511-2.png", "screens/c4a511-3.png"},
       .tests = 2,
       .cold_attempts = 2,
       .cold_showings = 2},
      {.id = "d1ff02",
       .headline = R"(Main/Words: text is "2 words", expected "1 word")",
       .differences = {{Difference::Kind::changed, "Main/Words", "text", "1 word", "2 words"},
                       {Difference::Kind::changed, "Main/Bold", "disabled", "", "true"},
                       {Difference::Kind::added, "Main/Italic", "", "", "button"}},
       .screenshots = {"screens/d1ff02-1.png", "screens/d1ff02-2.png"},
       .tests = 2,
       .cold_attempts = 1,
       .cold_showings = 1},
      {.id = "f1a403",
       .standing = Finding::Standing::flaky,
       .headline = "Main/Bold is not checked, expected checked",
       .differences = {{Difference::Kind::changed, "Main/Bold", "checked", "true", ""}},
       .tests = 1,
       .cold_attempts = 3},
      {.id = "4a9604",
       .kind = Finding::Kind::hang,
       .standing = Finding::Standing::known,
       .headline = "notepad gave no answer for 10s",
       .fault = Fault{.kind = Fault::Kind::hang, .summary = "no answer for 10s"},
       .tests = 1},
  };
}

}  // namespace

Trace sample_trace() {
  Trace trace{.application = "notepad",
              .provenance = {{"dart-ci", "0.1.0"}, {"toolkit", "Qt 6.5.0"}},
              .baseline_provenance = {{"dart-ci", "0.1.0"}, {"toolkit", "Qt 6.4.2"}},
              .seconds = 48,
              .jobs = 2,
              .properties = 400,
              .masked_properties = 1,
              .cold = {{"a second thread was running", {3, 1.4}}},
              .checked_cold = 2,
              .notes = {"The pattern */Help/Updates in tests.skip matches nothing."}};
  trace.gui.components = {{"Main", {"", "Notepad"}}, {"Export", {"Main", "Export as PDF"}}};
  const Event file = add_event(trace, "menu Main/File", {"Main", EventClass::menu_open});
  const Event open =
      add_event(trace, "menu Main/File/Export",
                {.component = "Main", .kind = EventClass::restricted_focus, .menu = file, .opens = "Export"});
  const Event type = add_event(trace, "type Main/Text \"word\"", {.component = "Main", .initial = true});
  const Event bold = add_event(trace, "click Main/Bold", {.component = "Main", .initial = true});
  const Event save = add_event(trace, "click Export/ok", {"Export", EventClass::termination, "Save"});
  const Event preview = add_event(trace, "click Export/Preview", {"Export"});
  let_all_events_follow(trace.gui);
  trace.gui.untested = {{Event::parse("menu Main/Edit/Redo"), "never enabled"},
                        {Event::parse("menu Main/Edit/Paste"), "never enabled"},
                        {Event::parse("menu Main/Help/Website"), "skipped"}};
  trace.masks = {{bold, "Main/Clock", "text", "Up # ms"}};

  add_findings(trace);
  add_test(trace, {}, Verdict::passed);
  add_test(trace, {bold}, Verdict::passed);
  add_test(trace, {file, open}, Verdict::passed);
  trace.findings[0].step = add_test(trace, {file, open, save}, Verdict::failed, 0);
  add_test(trace, {file, open, save, bold}, Verdict::blocked, 0);
  trace.findings[1].step = add_test(trace, {type}, Verdict::failed, 1);
  add_test(trace, {bold, type}, Verdict::failed, 1);
  trace.findings[2].step = add_test(trace, {bold, bold}, Verdict::flaky, 2);
  trace.findings[3].step = add_test(trace, {file, open, preview}, Verdict::known, 3);
  add_test(trace, {type, bold}, Verdict::recorded);
  return trace;
}

Trace large_trace(int events, int tests) {
  Trace trace{.application = "large", .seconds = 10};
  trace.gui.components["Main"] = {};
  Sequence all;
  for (int index = 0; index < events; ++index) {
    all.push_back(add_event(trace, std::format("click Main/Toolbar/Button {}", index), {"Main"}));
    add_test(trace, {all.back()}, Verdict::passed);
  }
  let_all_events_follow(trace.gui);
  for (int index = 0; index < tests - events; ++index) {
    add_test(trace, {all[index % events], all[(index / events + 7 * index) % events]}, Verdict::passed);
  }
  return trace;
}

void fail_every_test(Trace& trace) {
  const auto steps = reported_steps(trace);
  trace.findings = {{.id = "a11", .headline = std::string(300, 'x'), .step = steps.front()}};
  for (const StepIndex step : steps) trace.results[step] = {.verdict = Verdict::failed, .finding = 0};
}

Trace trace_showing(const std::string& text) {
  Trace trace = sample_trace();
  trace.application = text;
  trace.provenance["toolkit"] = text;
  trace.notes = {text};
  trace.cold[text] = {};
  trace.masks[0].widget = text;
  trace.gui.components[text] = {"Main", text};
  trace.gui.untested[Event(Verb::click, text)] = text;
  for (auto& [event, known] : trace.gui.events) {
    known.label = text;
    if (known.component == "Export") known.component = text;
  }
  for (Finding& finding : trace.findings) {
    finding.headline = finding.output = text;
    finding.differences.push_back({Difference::Kind::changed, text, "text", text, text});
    if (finding.fault) finding.fault->stack.push_back({text, text, text, 1, true});
  }
  return trace;
}

ReportTest::ReportTest() {
  std::string pattern = std::filesystem::temp_directory_path() / "dart-ci-reports-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw Error("cannot create {}", pattern);
  folder_ = pattern;
  std::filesystem::current_path(folder_);
}

ReportTest::~ReportTest() {
  std::filesystem::current_path(previous_);
  std::filesystem::remove_all(folder_);
}

Report ReportTest::report_of(const Trace& trace, FailOn fail_on) {
  return {.trace = trace,
          .matrix = {{"Main", {{3, 3, 3}, {1200, 3, 3}}}, {"Export", {{2, 2, 2}, {2, 0, 0}}}},
          .code = {{"src/exporter.cpp", 120, 30, {{1, 12}, {2, 30}}}, {"src/main.cpp", 10, 10, {{1, 10}}}},
          .fail_on = fail_on,
          .out = "dart-out",
          .flags = " --baseline tests/gui",
          .command = " -- build/notepad"};
}

void ReportTest::expect_golden(const std::string& name, const std::string& actual) {
  const auto file = std::filesystem::path(SOURCE_DIR) / "tests/reporters/golden" / name;
  if (std::getenv("UPDATE_GOLDEN") != nullptr) write_file(file, actual);
  EXPECT_EQ(actual, read_file(file));
}

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

bool is_installed(const std::string& program) {
  return std::system(std::format("command -v {} >/dev/null", program).c_str()) == 0;
}

}  // namespace dart
