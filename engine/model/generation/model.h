#pragma once

#include <memory>
#include <string>

#include "engine/model/generation/tasks.h"

namespace dart::model {

// A machine with its directives, explored. Making one throws if the model goes wrong or is over a limit.
struct Model {
  Model(std::unique_ptr<Machine> compiled, Directives given)
      : machine(std::move(compiled)),
        directives(std::move(given)),
        graph(explore(*machine, directives)),
        tasks(graph, directives.cover) {}
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  std::unique_ptr<Machine> machine;
  Directives directives;
  StateGraph graph;
  Tasks tasks;
};

// The same for two models only if a suite of one is a suite of the other.
std::string digest_of(const Model& model);

// All of the outline but its files and what cannot be covered.
ModelOutline outline_of(const Model& model);

}  // namespace dart::model
