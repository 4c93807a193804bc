#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "engine/model/execution/gui_table.h"
#include "engine/model/execution/judge.h"
#include "engine/model/machine/machine.h"
#include "engine/model/translation/translation.h"

namespace dart {

// The ways from a model to the thing under test.
struct TestingInterface {
  std::vector<std::string> driver;
  std::vector<std::string> application;
  std::optional<model::GuiTable> table;
  model::Checks checks;
  std::map<std::string, model::Translation> translations;
  std::vector<std::filesystem::path> folders;  // of the files, which the sandbox must show
};

// A model, its directives and its interface may each be in any of the files, or in one that those include.
struct ModelFiles {
  std::unique_ptr<model::Machine> machine;  // null if the files have no model
  model::Directives directives;
  TestingInterface interface;
};

// A file is GraphWalker's if its name ends in .json or .graphml. Throws at the first mistake, with its place.
ModelFiles load_model_files(const std::vector<std::filesystem::path>& files);

}  // namespace dart
