#include "dart-ci/model_project.h"

#include <algorithm>

#include "dart-ci/model/sections.h"
#include "engine/support/error.h"
#include "engine/support/names.h"
#include "platform/application/application_subject.h"
#include "platform/driver/driver_subject.h"
#include "platform/process/tool.h"

namespace dart {

ModelProject::ModelProject(const Options& options) : options_(options), files_(options.models) {
  ModelFiles loaded = load_model_files(files_);
  if (!loaded.machine) {
    throw Error("{} has no model. Give it `variables` and `stimuli`, or `include` a file that has them",
                files_.front().string());
  }
  adopt(std::move(loaded));
}

ModelProject::ModelProject(const Options& options, const ModelOutline& outline)
    : options_(options), files_(options.models) {
  ModelFiles loaded = load_model_files(files_);
  if (!loaded.machine) {
    for (auto place = files_.begin(); const std::string& file : outline.files) {
      const auto path = proximate(options.out / file);
      if (!exists(path))
        throw Error(
            "the suite was generated from {}, which is not there now: give the model's files with --model",
            path.string());
      place = files_.insert(place, path) + 1;
    }
    loaded = load_model_files(files_);
  }
  adopt(std::move(loaded));
  if (model_ && digest_of(*model_) != outline.digest)
    throw Error(
        "the model {} or its directives have changed since the suite was generated: generate it again",
        outline.name);
}

void ModelProject::adopt(ModelFiles loaded) {
  interface_ = std::move(loaded.interface);
  if (options_.seed) loaded.directives.seed = options_.seed;
  if (!options_.generator.empty()) loaded.directives.generator = named<model::Generator>(options_.generator);
  if (options_.generator == name_of(model::Generator::tours)) loaded.directives.steps = 0;
  if (loaded.directives.generator == model::Generator::tours && loaded.directives.steps > 0)
    throw Error(
        "the model's files have `steps`, which is how far to walk, and `generator: tours`: remove one");
  if (loaded.machine) model_.emplace(std::move(loaded.machine), std::move(loaded.directives));
}

std::vector<std::string> ModelProject::files() const {
  std::vector<std::string> names;
  for (const auto& file : files_) {
    const std::string name = proximate(file, options_.out);
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

std::unique_ptr<Laboratory> ModelProject::open_laboratory(Configuration configuration,
                                                          const ModelOutline& outline, const Wrap& wrap) {
  ApplicationSettings& application = configuration.application;
  if (interface_.table && !interface_.driver.empty())
    throw Error(
        "the model's files have both `gui` and `driver`. Put each in a file of its own, and give one of "
        "them");
  if (interface_.table) {
    model::GuiTable& table = *interface_.table;
    check_table(table, outline);
    table.scenarios = configuration.tests.scenarios;
    if (options_.command.empty() && !interface_.application.empty())
      application.command = interface_.application;
    return std::make_unique<Laboratory>(
        configuration, options_, nullptr, [&table, &outline, wrap](auto& plan, auto& counters) {
          return wrap(std::make_unique<model::TableSubject>(
              std::make_unique<ApplicationSubject>(plan, counters), table, outline));
        });
  }
  application.command = options_.command.empty()
                            ? interface_.driver
                            : with_absolute_paths(options_.command, std::filesystem::current_path());
  if (application.command.empty()) {
    throw Error(
        "the model {} has no testing interface. Add `driver` or `gui` to one of its files, put a driver's "
        "command "
        "after `--`, or use `dart-ci translate`",
        outline.name);
  }
  std::ranges::copy(interface_.folders, std::back_inserter(application.sandbox.readable));
  // An interpreter from pyenv, rbenv or the like is a script that needs the rest of that tool.
  const auto program = find_program(application.command.front());
  if (program && program->parent_path().filename() == "shims" &&
      program->parent_path().parent_path().filename().string().starts_with('.'))
    application.sandbox.readable.push_back(program->parent_path().parent_path());
  for (const std::filesystem::path argument : std::span(application.command).subspan(1)) {
    if (std::error_code not_a_path; argument.is_absolute() && is_regular_file(argument, not_a_path))
      application.sandbox.readable.push_back(argument);
  }
  return std::make_unique<Laboratory>(configuration, options_, nullptr, [&outline, wrap](auto& plan, auto&) {
    return wrap(std::make_unique<DriverSubject>(plan, outline));
  });
}

}  // namespace dart
