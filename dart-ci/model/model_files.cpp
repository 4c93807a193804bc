#include "dart-ci/model/model_files.h"

#include <algorithm>
#include <cctype>
#include <format>
#include <set>

#include "dart-ci/model/sections.h"
#include "engine/model/languages/diagram.h"
#include "engine/support/error.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

class Loader {
 public:
  void load(const fs::path& file) {
    if (!is_regular_file(file)) throw Error("there is no model file {}", file.string());
    if (!loaded_.insert(canonical(file)).second) return;
    std::string extension = file.extension();
    std::ranges::transform(extension, extension.begin(),
                           [](unsigned char byte) { return std::tolower(byte); });
    if (extension == ".json") {
      std::ranges::move(model::read_graphwalker_json(file), std::back_inserter(diagrams_));
    } else if (extension == ".graphml") {
      diagrams_.push_back(model::read_graphml(file));
    } else {
      return load_yaml(file);
    }
    if (name_.empty()) name_ = file.stem();
  }

  ModelFiles finish() {
    if (!rules_file_.empty() && !diagrams_.empty()) {
      throw Error("{} has a model, and so has {}: give only one of them", rules_file_.string(),
                  diagrams_.front().place);
    }
    if (!diagrams_.empty()) {
      if (!files_.directives.seed) files_.directives.seed = diagrams_.front().seed;
      files_.machine = compile(std::move(diagrams_), name_);
    } else if (!rules_file_.empty()) {
      if (rules_.name.empty()) rules_.name = rules_file_.stem();
      files_.machine = compile(std::move(rules_), files_.directives.definitions);
    }
    return std::move(files_);
  }

 private:
  void load_yaml(const fs::path& file) {
    const YamlNode root = read_yaml_file(file);
    const Value mapping(file, root);
    const auto include = [&](const Value& list) {
      for (const Value& item : list.items()) load(proximate(item.file()));
    };
    model::Rules rules;
    std::vector<Key> keys{{"include", include}};
    for (const auto& more :
         {rule_keys(rules), directive_keys(files_.directives), interface_keys(files_.interface, file)})
      keys.insert(keys.end(), more.begin(), more.end());
    read_keys(mapping, keys);
    files_.interface.folders.push_back(project_folder_of(file));
    if (rules.variables.empty() && rules.outputs.empty() && rules.rules.empty()) return;
    if (!rules_file_.empty())
      mapping.fail(std::format("{} has a model already: keep its variables and stimuli in one file",
                               rules_file_.string()));
    complete_rules(rules, mapping);
    rules_ = std::move(rules);
    rules_file_ = file;
  }

  ModelFiles files_;
  std::set<fs::path> loaded_;
  model::Rules rules_;
  fs::path rules_file_;
  std::vector<model::Diagram> diagrams_;
  std::string name_;
};

}  // namespace

ModelFiles load_model_files(const std::vector<fs::path>& files) {
  Loader loader;
  for (const fs::path& file : files) loader.load(file);
  return loader.finish();
}

}  // namespace dart
