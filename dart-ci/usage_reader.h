#pragma once

#include <CLI/CLI.hpp>

#include "dart-ci/usage.h"
#include "engine/support/text.h"
#include "reporters/common/wording.h"

// In a header, so that CLI11 is compiled only once.
namespace dart {

inline Usage::Option usage_of(const CLI::Option& option) {
  Usage::Option usage{.description = option.get_description()};
  for (const std::string& name : option.get_lnames()) usage.names.push_back("--" + name);
  for (const std::string& name : option.get_snames()) usage.names.push_back("-" + name);
  if (option.get_items_expected_max() == 0) return usage;

  // "TEXT:{crash,difference}"
  const std::string type = option.get_type_name();
  usage.value = usage.names.empty() ? upper_case(option.get_name()) : type.substr(0, type.find(':'));
  usage.value_is_optional =
      usage.names.empty() ? !option.get_required() : option.get_items_expected_min() == 0;
  if (const std::size_t open = type.find('{'); open != std::string::npos && type.ends_with('}')) {
    const std::string choices = type.substr(open + 1, type.size() - open - 2);
    for (const std::string_view choice : split(choices, ',')) usage.choices.emplace_back(choice);
  }
  return usage;
}

inline Usage usage_of(const CLI::App& app) {
  Usage usage{app.get_name(), app.get_description(), app.get_footer()};
  for (const CLI::Option* option : app.get_options()) {
    if (option != app.get_help_ptr() || app.get_parent() == nullptr)
      usage.options.push_back(usage_of(*option));
  }
  for (const CLI::App* command : app.get_subcommands({})) usage.commands.push_back(usage_of(*command));
  return usage;
}

}  // namespace dart
