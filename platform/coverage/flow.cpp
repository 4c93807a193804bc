#include "platform/coverage/flow.h"

#include <algorithm>
#include <deque>
#include <optional>

namespace dart {
namespace {

using ArcIndex = std::size_t;

// With the exit joined to the entry, every path through the function is a cycle.
std::uint32_t node_of(std::uint32_t block) { return block == exit_block ? entry_block : block; }

// Works inwards from the leaves of the spanning tree, where only one count is unknown.
ArcCounts derive_counts(const FunctionNotes& function, std::span<const std::uint64_t> counters) {
  ArcCounts counts(function.arcs.size());
  std::vector<std::int64_t> surplus(function.blocks);
  std::vector<std::vector<ArcIndex>> unknown(function.blocks);
  const auto settle = [&](ArcIndex arc, std::int64_t count) {
    counts[arc] = count;
    surplus[node_of(function.arcs[arc].from)] -= count;
    surplus[node_of(function.arcs[arc].to)] += count;
  };
  auto counter = counters.begin();
  for (ArcIndex arc = 0; arc < counts.size(); ++arc) {
    if (function.arcs[arc].has_counter()) {
      settle(arc, static_cast<std::int64_t>(*counter++));
    } else {
      unknown[node_of(function.arcs[arc].from)].push_back(arc);
      unknown[node_of(function.arcs[arc].to)].push_back(arc);
    }
  }
  for (std::uint32_t start = 0; start < function.blocks; ++start) {
    for (std::uint32_t leaf = start; unknown[leaf].size() == 1;) {
      const ArcIndex arc = unknown[leaf].front();
      const std::uint32_t from = node_of(function.arcs[arc].from);
      const std::uint32_t to = node_of(function.arcs[arc].to);
      settle(arc, leaf == from ? surplus[leaf] : -surplus[leaf]);
      std::erase(unknown[from], arc);
      std::erase(unknown[to], arc);
      leaf = leaf == from ? to : from;
    }
  }
  return counts;
}

// The cycle through an arc that has the fewest arcs which were never taken.
std::vector<ArcIndex> cycle_through(ArcIndex first, const FunctionNotes& function, const ArcCounts& counts) {
  const std::vector<Arc>& arcs = function.arcs;
  std::vector<std::vector<ArcIndex>> leaving(function.blocks);
  for (ArcIndex arc = 0; arc < arcs.size(); ++arc) leaving[arcs[arc].from].push_back(arc);

  std::vector<std::optional<ArcIndex>> reached_by(function.blocks);
  for (std::deque<ArcIndex> frontier{first}; !frontier.empty();) {
    const ArcIndex arc = frontier.front();
    frontier.pop_front();
    const std::uint32_t node = node_of(arcs[arc].to);
    if (reached_by[node]) continue;
    reached_by[node] = arc;
    for (const ArcIndex next : leaving[node]) {
      const bool is_free = counts[next] != 0 || arcs[next].is_open_call();
      frontier.insert(is_free ? frontier.begin() : frontier.end(), next);
    }
  }

  std::vector<ArcIndex> cycle;
  for (auto arc = reached_by[arcs[first].from]; arc; arc = reached_by[arcs[*arc].from]) {
    cycle.push_back(*arc);
    if (arc == first) break;
  }
  return cycle;
}

}  // namespace

ArcCounts solve_flow(const FunctionNotes& function, std::span<const std::uint64_t> counters) {
  if (std::ranges::all_of(counters, [](std::uint64_t count) { return count == 0; })) {
    return ArcCounts(function.arcs.size());
  }
  ArcCounts counts = derive_counts(function, counters);
  for (ArcIndex arc = 0; arc < counts.size(); ++arc) {
    const std::int64_t deficit = -counts[arc];
    if (deficit <= 0 || function.arcs[arc].is_open_call()) continue;
    for (const ArcIndex step : cycle_through(arc, function, counts)) counts[step] += deficit;
  }
  return counts;
}

std::vector<bool> executed_blocks(const FunctionNotes& function, const ArcCounts& counts) {
  std::vector<bool> executed(function.blocks);
  for (ArcIndex arc = 0; arc < counts.size(); ++arc) {
    if (counts[arc] > 0) executed[function.arcs[arc].to] = true;
  }
  return executed;
}

}  // namespace dart
