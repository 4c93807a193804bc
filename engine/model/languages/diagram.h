#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/machine/machine.h"

// GraphWalker's models: vertices and edges, with JavaScript guards and actions.
namespace dart::model {

struct Diagram {
  struct Element {
    std::string id;
    std::string name;  // of the test method; empty for none
    std::string place;
    std::vector<std::string> actions;
    std::vector<std::string> requirements;
    bool is_blocked = false;
  };
  struct Vertex : Element {
    std::string shared_state;
  };
  struct Edge : Element {
    std::string source;  // empty if it only starts the walk
    std::string target;
    std::string guard;
    double weight = 0;
    double dependency = 0;
  };

  std::string name;
  std::string place;
  std::string generator;
  std::string start;  // the id of a vertex or an edge
  std::optional<std::uint64_t> seed;
  std::vector<std::string> actions;
  std::vector<std::string> requirements;
  std::vector<Vertex> vertices;
  std::vector<Edge> edges;
  std::vector<std::string> predefined_path;  // the ids of edges
};

std::vector<Diagram> read_graphwalker_json(const std::filesystem::path& file);
Diagram read_graphml(const std::filesystem::path& file);

// One machine for all of them, joined at their shared states. Throws if one is inconsistent.
std::unique_ptr<Machine> compile(std::vector<Diagram> diagrams, std::string name);

}  // namespace dart::model
