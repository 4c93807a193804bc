#include "tests/engine/fake/bench.h"

#include "engine/documents/trace_document.h"
#include "engine/gui/path.h"
#include "engine/guidance/referee.h"
#include "engine/run/approval.h"
#include "engine/support/files.h"
#include "tests/engine/fake/fake_subject.h"
#include "tests/temporary_folder.h"

namespace dart {
namespace {

Trace through_its_document(const Trace& trace) {
  const TemporaryFolder folder;
  write_file(folder / "trace.xml", trace_document(trace));
  return read_trace_document(folder / "trace.xml");
}

}  // namespace

void Bench::with_executor(const std::function<void(Executor&)>& use) {
  const bool with_hidden = settings.oracle.record == Level::complete;
  Workers pool(workers, [&](int) {
    return refereed(std::make_unique<FakeSubject>(gui, with_hidden, settings.oracle.corrections),
                    settings.tests.guidance);
  });
  Executor executor(pool, progress);
  use(executor);
}

Trace Bench::record() {
  Trace trace;
  with_executor([&](Executor& executor) { trace = dart::record(executor, settings).trace; });
  if (!trace.cancelled) documents = baseline_documents(baseline_of(trace, settings));
  return through_its_document(trace);
}

Trace Bench::run() {
  const Baseline stored = baseline();
  Trace trace;
  with_executor([&](Executor& executor) {
    trace = compare(executor, stored, Selection(stored.suite.size(), true), settings).trace;
  });
  return through_its_document(trace);
}

void Bench::approve(const Trace& trace, std::string_view pattern) {
  std::vector<bool> chosen;
  for (const Finding& finding : trace.findings) {
    chosen.push_back(is_approvable(finding) && matches(pattern, finding.headline));
  }
  approve(trace, chosen);
}

void Bench::approve(const Trace& trace, const std::vector<bool>& chosen) {
  ASSERT_THAT(chosen, testing::Contains(true)) << testing::PrintToString(headlines_of(trace));
  documents = baseline_documents(dart::approve(baseline(), trace, chosen));
}

Sequence sequence_of(std::initializer_list<std::string_view> events) {
  Sequence sequence{Event(Verb::start, default_scenario)};
  for (const std::string_view event : events) sequence.push_back(Event::parse(event));
  return sequence;
}

int never_the_same() {
  static std::atomic<int> last = 0;
  return ++last;
}

}  // namespace dart
