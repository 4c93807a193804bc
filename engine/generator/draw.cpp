#include "engine/generator/draw.h"

#include <algorithm>
#include <limits>
#include <queue>
#include <set>
#include <unordered_map>

#include "engine/support/hash.h"

namespace dart {
namespace {

using Vertex = FlowGraph::Vertex;
using Walk = std::vector<Vertex>;

// Up to this many, every sequence is ranked. Beyond it, sequences are found by walking.
constexpr std::uint64_t most_to_rank = 2'000'000;

// The toolkit's own dialogs say little about the application, and the entries of a very long menu are all
// alike.
constexpr float little_worth = 0.2F;
constexpr float longest_menu_of_commands = 24;

class Drawing {
 public:
  Drawing(const FlowGraph& graph, int length, std::uint64_t count)
      : graph_(graph), length_(length), count_(count), from_(graph.sequences_from(length)) {
    std::unordered_map<Event, float> menu_sizes;
    for (const GuiEvent* facts : graph.facts) menu_sizes[facts->menu] += facts->menu ? 1 : 0;
    for (Vertex vertex = 0; vertex < graph.events.size(); ++vertex) {
      const GuiEvent& facts = *graph.facts[vertex];
      vertices_.push_back({graph.events[vertex].hash(), facts.touches,
                           facts.touches | touch_of(graph.events[vertex].widget()),
                           (facts.opens.ends_with("-dialog") ? little_worth : 1.0F) *
                               (menu_sizes[facts.menu] > longest_menu_of_commands ? little_worth : 1.0F)});
    }
  }

  std::vector<Walk> rank_all() {
    Walk walk;
    for (Vertex vertex = 0; vertex < vertices_.size(); ++vertex)
      rank(walk, vertex, 0, vertices_[vertex].worth);
    std::vector<Walk> walks;
    for (; !best_.empty(); best_.pop()) walks.push_back(best_.top().second);
    return walks;
  }

  // Each event in turn begins a walk, round after round.
  [[nodiscard]] std::vector<Walk> walk_at_random() const {
    Walk firsts;
    for (Vertex vertex = 0; vertex < vertices_.size(); ++vertex) {
      if (from_[length_][vertex] > 0) firsts.push_back(vertex);
    }
    std::ranges::sort(firsts, {}, [&](Vertex vertex) { return vertices_[vertex].hash; });
    std::set<Walk> walks;
    for (std::uint64_t turn = 0; walks.size() < count_ && turn < 100 * count_; ++turn) {
      Walk walk{firsts[turn % firsts.size()]};
      std::uint64_t seed = combine(vertices_[walk.front()].hash, turn / firsts.size());
      while (std::ssize(walk) < length_) {
        walk.push_back(choose_after(walk.back(), length_ - static_cast<int>(walk.size()), seed));
        seed = combine(seed, vertices_[walk.back()].hash);
      }
      walks.insert(std::move(walk));
    }
    return {walks.begin(), walks.end()};
  }

 private:
  struct Traits {
    std::uint64_t hash;
    std::uint64_t changes;
    std::uint64_t acts_on;
    float worth;
  };

  [[nodiscard]] float weight(Vertex first, Vertex second) const {
    const std::uint64_t changes = vertices_[first].changes;
    return vertices_[second].worth * ((changes & vertices_[second].acts_on) != 0 ? 8.0F
                                      : changes != 0                             ? 3.0F
                                                                                 : 1.0F);
  }

  void rank(Walk& walk, Vertex vertex, std::uint64_t seed, float walk_weight) {
    walk.push_back(vertex);
    seed = combine(seed, vertices_[vertex].hash);
    if (std::ssize(walk) == length_) {
      const double key = static_cast<double>(seed) / walk_weight;
      if (best_.size() < count_ || key < best_.top().first) best_.emplace(key, walk);
      if (best_.size() > count_) best_.pop();
    } else {
      for (const Vertex next : graph_.follows[vertex]) {
        if (from_[length_ - walk.size()][next] > 0)
          rank(walk, next, seed, walk_weight * weight(vertex, next));
      }
    }
    walk.pop_back();
  }

  // The follower with the lowest key wins, so one more follower changes few choices.
  [[nodiscard]] Vertex choose_after(Vertex vertex, int length_left, std::uint64_t seed) const {
    std::pair<float, Vertex> best{std::numeric_limits<float>::infinity(), 0};
    for (const Vertex next : graph_.follows[vertex]) {
      const std::uint64_t mixed = (seed ^ vertices_[next].hash) * 0x9e3779b97f4a7c15U;
      const float key = static_cast<float>(mixed >> 40) / weight(vertex, next);
      if (key < best.first && from_[length_left][next] > 0) best = {key, next};
    }
    return best.second;
  }

  const FlowGraph& graph_;
  int length_;
  std::uint64_t count_;
  std::vector<std::vector<std::uint64_t>> from_;
  std::vector<Traits> vertices_;
  std::priority_queue<std::pair<double, Walk>> best_;
};

}  // namespace

std::vector<Sequence> draw_sequences(const FlowGraph& graph, int length, std::uint64_t count) {
  if (count == 0) return {};
  const std::uint64_t existing = graph.sequence_counts(length)[length];
  Drawing drawing(graph, length, count);
  std::vector<Sequence> sequences;
  for (const Walk& walk :
       existing <= most_to_rank || existing / 4 <= count ? drawing.rank_all() : drawing.walk_at_random()) {
    Sequence& sequence = sequences.emplace_back();
    for (const Vertex vertex : walk) sequence.push_back(graph.events[vertex]);
  }
  return sequences;
}

}  // namespace dart
