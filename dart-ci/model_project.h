#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "dart-ci/laboratory.h"
#include "dart-ci/model/model_files.h"
#include "dart-ci/options.h"
#include "engine/model/generation/model.h"

namespace dart {

// What --model points at, or what a suite was generated from.
class ModelProject {
 public:
  // Throws unless the files have a model.
  explicit ModelProject(const Options& options);
  // The suite's own files, unless --model gives the model again. Throws if that has changed since.
  ModelProject(const Options& options, const ModelOutline& outline);

  // Null for a suite that names no files, as one from another tool may.
  [[nodiscard]] const model::Model* model() const { return model_ ? &*model_ : nullptr; }
  [[nodiscard]] const TestingInterface& interface() const { return interface_; }
  // Relative to the output folder.
  [[nodiscard]] std::vector<std::string> files() const;

  // Workers whose subjects are the driver, or the application through the table, each given to `wrap`. The
  // outline must outlive them.
  using Wrap = std::function<std::unique_ptr<Subject>(std::unique_ptr<Subject>)>;
  std::unique_ptr<Laboratory> open_laboratory(Configuration configuration, const ModelOutline& outline,
                                              const Wrap& wrap);

 private:
  void adopt(ModelFiles loaded);

  const Options& options_;
  std::vector<std::filesystem::path> files_;
  TestingInterface interface_;
  std::optional<model::Model> model_;
};

}  // namespace dart
