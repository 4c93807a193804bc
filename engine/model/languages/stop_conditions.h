#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/model/machine/directives.h"

// GraphWalker's generator strings, as in `a_star(reached_vertex(v_Home)) random(edge_coverage(100))`.
namespace dart::model {

// The tasks that the conditions of one diagram can name.
struct DiagramTasks {
  using ByName = std::map<std::string, std::vector<TaskId>, std::less<>>;

  std::vector<TaskId> vertices;
  std::vector<TaskId> edges;
  std::vector<TaskId> requirements;
  std::vector<double> dependencies;  // of `edges`
  ByName vertices_by_name;
  ByName edges_by_name;
  ByName vertices_by_shared_state;
  std::vector<std::uint32_t> predefined_path;  // stimuli
};

// Throws an Error that begins with `place`.
std::vector<Phase> parse_generators(std::string_view text, const std::string& place,
                                    const DiagramTasks& tasks);

}  // namespace dart::model
