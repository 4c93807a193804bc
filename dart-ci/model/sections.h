#pragma once

#include <vector>

#include "dart-ci/configuration/keys.h"
#include "dart-ci/model/model_files.h"
#include "engine/model/languages/rules.h"

// The keys of a model's YAML files. Each reads into what it is given.
namespace dart {

std::vector<Key> rule_keys(model::Rules& rules);
// Adds what may be left unsaid, and fails at `file` if something may not.
void complete_rules(model::Rules& rules, const Value& file);

std::vector<Key> directive_keys(model::Directives& directives);
std::vector<Key> interface_keys(TestingInterface& interface, const std::filesystem::path& file);

inline model::Source read_source(const Value& value) { return {value.text(), value.place()}; }

// Text, or a list of lines.
std::string read_lines(const Value& value);

// The driver runs in another folder, so each argument that names something in `folder` becomes absolute.
std::vector<std::string> with_absolute_paths(std::vector<std::string> command,
                                             const std::filesystem::path& folder);

}  // namespace dart
