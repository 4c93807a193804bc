#include "engine/trace/event_coverage.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "engine/generator/flow_graph.h"
#include "engine/gui/path.h"
#include "engine/support/hash.h"

namespace dart {
namespace {

struct Tally {
  FlowGraph graph;
  std::vector<MatrixCell> cells;
  std::unordered_set<std::uint64_t> covered;
};

// Counts the legal sequences that end at the step.
void add_covered(const Trace& trace, StepIndex step, Tally& tally) {
  std::uint64_t sequence = 0;
  Event later;
  for (std::size_t length = 0; step != Suite::root && length < tally.cells.size();
       step = trace.suite[step].parent) {
    const Event event = trace.suite[step].event;
    if (!trace.count_menus && trace.gui.opens_menu(event)) continue;
    if (later && !tally.graph.has_edge(event, later)) return;
    sequence = combine(sequence, event.hash());
    if (tally.covered.insert(sequence).second) ++tally.cells[length].covered;
    later = event;
    ++length;
  }
}

}  // namespace

std::vector<MatrixRow> event_coverage(const Trace& trace, int lengths) {
  std::map<std::string, Tally> tallies;
  for (const auto& [name, component] : trace.gui.components) {
    Tally& tally = tallies.emplace(name, Tally{{trace.gui, name, trace.count_menus}}).first->second;
    const std::vector<std::uint64_t> existing = tally.graph.sequence_counts(lengths);
    for (int length = 1; length <= lengths; ++length) tally.cells.push_back({.exist = existing[length]});
  }
  for (StepIndex index = 1; index < trace.suite.size(); ++index) {
    const Step& step = trace.suite[index];
    const GuiEvent* known = trace.gui.find(step.event);
    const auto tally = known == nullptr ? tallies.end() : tallies.find(known->component);
    if (tally == tallies.end() || (!trace.count_menus && known->kind == EventClass::menu_open)) continue;
    if (step.purpose == Purpose::matrix && step.length >= 1 && step.length <= lengths)
      ++tally->second.cells[step.length - 1].asked;
    const Verdict verdict = index < trace.results.size() ? trace.results[index].verdict : Verdict::unrun;
    if (verdict != Verdict::unrun && verdict != Verdict::blocked) add_covered(trace, index, tally->second);
  }
  std::vector<MatrixRow> rows;
  for (auto& [name, tally] : tallies)
    rows.insert(name == main_window ? rows.begin() : rows.end(), {name, std::move(tally.cells)});
  return rows;
}

}  // namespace dart
