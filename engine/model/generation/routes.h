#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/model/generation/tasks.h"

namespace dart::model {

using Path = std::vector<ArcId>;

// The shortest ways from the start, and to an end state, that keep to the constraints. Steps are counted with
// the start.
class Routes {
 public:
  static constexpr std::uint32_t never = UINT32_MAX / 4;

  // `closed` is by arc, and may be empty.
  Routes(const Tasks& tasks, std::uint32_t length, const std::vector<bool>& closed = {});

  [[nodiscard]] const Tasks& tasks() const { return tasks_; }
  // Nearest to the start first.
  [[nodiscard]] const std::vector<Node>& reachable() const { return reachable_; }
  [[nodiscard]] std::uint32_t depth(Node node) const { return depths_[node]; }
  [[nodiscard]] std::uint32_t to_end(Node node) const { return to_end_[tasks_.state_at(node)]; }
  // Not closed, and no outcome of its stimulus is forbidden.
  [[nodiscard]] bool is_open(ArcId arc) const { return open_[arc]; }
  // Whether a test of that many steps can take the arc, and still end as it must.
  [[nodiscard]] bool fits(ArcId arc, std::uint32_t steps) const {
    return open_[arc] && steps + to_end_[tasks_.graph().arcs[arc].to] <= length_;
  }

  [[nodiscard]] Path way_to(Node node) const;
  // Empty if there is none.
  [[nodiscard]] Path way_to_end(Node node) const;

 private:
  void measure_from_start();
  void measure_to_end();

  const Tasks& tasks_;
  std::uint32_t length_;
  std::vector<bool> open_;
  std::vector<Node> reachable_;
  std::vector<std::uint32_t> depths_;
  std::vector<Move> arrivals_;
  std::vector<std::uint32_t> to_end_;  // by state
};

// The way to a wanted move, which is its last.
struct Leg {
  bool restarts = false;  // it begins a new test
  Path path;
};

// Finds the cheapest way to a wanted move: on from where a test is, or in a new one.
class Scout {
 public:
  using Wanted = std::function<bool(Move)>;

  explicit Scout(const Routes& routes) : routes_(routes), visits_(routes.tasks().node_count()) {}

  // To any such move. One that was not wanted in an earlier call must not be wanted now.
  std::optional<Leg> to_nearest(Node here, std::uint32_t steps, const Wanted& wanted);
  Leg to_move(Node here, std::uint32_t steps, Move move);

 private:
  Leg cheaper_leg(Node here, std::uint32_t steps, const Wanted& wanted, Move from_start,
                  std::size_t most_nodes);

  const Routes& routes_;
  std::size_t passed_ = 0;  // of the reachable nodes, those that have no wanted move
  std::vector<std::uint32_t> visits_;
  std::uint32_t searches_ = 0;
};

}  // namespace dart::model
