#include "dart-ci/configuration/configuration.h"

#include <algorithm>
#include <array>
#include <format>

#include "dart-ci/configuration/date.h"
#include "dart-ci/configuration/duration.h"
#include "dart-ci/configuration/guidance.h"
#include "dart-ci/configuration/keys.h"
#include "dart-ci/configuration/mail.h"
#include "dart-ci/configuration/recordings.h"
#include "dart-ci/configuration/steps.h"
#include "dart-ci/configuration/suggestion.h"
#include "engine/gui/vocabulary.h"
#include "engine/support/names.h"
#include "engine/support/regex.h"
#include "engine/support/text.h"

namespace dart {
namespace {

constexpr bool required = true;
constexpr auto sandbox_choices = std::to_array<std::string_view>({"auto", "namespaces", "landlock", "none"});

std::map<std::string, std::string> read_environment(const Value& mapping) {
  std::map<std::string, std::string> environment;
  for (const auto& [name, value] : mapping.entries()) {
    if (name.text().empty() || name.text().find('=') != std::string::npos) {
      name.fail(quote(name.text()) + " cannot name a variable: write `NAME: value`");
    }
    environment[name.text()] = value.text();
  }
  return environment;
}

void read_files(const Value& list, Configuration& configuration) {
  for (const Value& item : list.items()) {
    const std::string name = configuration.application.files.emplace_back(item.file()).filename();
    if (std::ranges::count(configuration.tests.files, name) != 0) {
      item.fail(std::format("two files are called {}, and tests know them by name: rename one", quote(name)));
    }
    configuration.tests.files.push_back(name);
  }
}

std::vector<Service> read_services(const Value& list) {
  std::vector<Service> services;
  for (const Value& item : list.items()) {
    Service service;
    read_keys(item, {
                        {"name", [&](auto& value) { service.name = read_name(value); }, required},
                        {"command", [&](auto& value) { service.command = value.command(); }, required},
                        {"ready", [&](auto& value) { service.ready = value.command(); }},
                        {"reset", [&](auto& value) { service.reset = value.command(); }},
                    });
    if (std::ranges::count(services, service.name, &Service::name) != 0) {
      item.fail(std::format("two services are called {}: rename one", quote(service.name)));
    }
    services.push_back(std::move(service));
  }
  return services;
}

void read_scenarios(const Value& mapping, Configuration& configuration) {
  for (const auto& [name, body] : mapping.entries()) {
    Scenario& scenario = configuration.application.scenarios[read_name(name)];
    read_keys(body, {
                        {"arguments", [&](auto& value) { scenario.arguments = value.words(); }},
                        {"home", [&](auto& value) { scenario.home = value.folder(); }},
                        {"steps", [&](auto& value) { scenario.steps = value.list(read_step); }},
                    });
  }
  // By name, so that moving a scenario in the file changes no test.
  for (const auto& [name, scenario] : configuration.application.scenarios) {
    if (name != default_scenario) configuration.tests.scenarios.push_back(name);
  }
}

Lengths read_lengths(const Value& mapping) {
  Lengths lengths;
  for (const auto& [key, value] : mapping.entries()) {
    const std::string expected =
        std::format("a length from 1 to {}, as in {{1: all, 2: 2000}}", longest_length);
    const std::uint64_t length = key.count(expected);
    if (length < 1 || length > longest_length)
      key.fail(std::format("found {}, but expected {}", key.text(), expected));
    const std::uint64_t count = value.is("all") ? all_sequences : value.count("`all` or a whole number");
    if (!lengths.emplace(length, count).second)
      key.fail(std::format("length {} is given twice: remove one", length));
  }
  return lengths;
}

std::map<std::string, Lengths> read_components(const Value& mapping) {
  std::map<std::string, Lengths> components;
  for (const auto& [pattern, lengths] : mapping.entries()) components[pattern.text()] = read_lengths(lengths);
  return components;
}

std::set<Verb> read_verbs(const Value& list) {
  std::set<Verb> verbs;
  for (const Value& item : list.items()) verbs.insert(static_cast<Verb>(item.choice(user_verb_names) + 1));
  if (verbs.empty()) list.fail("the list is empty: name a verb, or remove the key to have all of them");
  return verbs;
}

void read_text(const Value& mapping, TestSettings& tests) {
  for (const auto& [pattern, strings] : mapping.entries()) {
    tests.text.emplace_back(pattern.text(), strings.list(&Value::text));
  }
}

void read_compare(const Value& value, OracleSettings& oracle) {
  oracle.compare = value.choice<Level>();
  if (oracle.compare < oracle.record) {
    value.fail(
        std::format("`{0}` is finer than `{1}`, which is recorded: compare at `{1}`, or set `record: {0}`",
                    name_of(oracle.compare), name_of(oracle.record)));
  }
}

// Labels hold colons too, so only a near miss of a property is taken for a mistake.
std::string read_ignored(const Value& value) {
  const std::string& pattern = value.text();
  const std::size_t colon = pattern.rfind(':');
  if (colon == std::string::npos || colon == 0 || pattern[colon - 1] == '\\') return pattern;
  const std::string suffix = pattern.substr(colon + 1);
  const auto nearest = nearest_choice(suffix, property_names);
  if (nearest && *nearest != suffix) {
    value.fail(std::format(
        "{} is not a property. Did you mean `{}`? If the colon is part of a label, write \\:", quote(suffix),
        *nearest));
  }
  return pattern;
}

std::string read_regular_expression(const Value& value) {
  // std::regex recurses once for each character.
  constexpr std::size_t longest = 2000;
  const std::string& pattern = value.text();
  if (pattern.empty() || pattern.size() > longest) {
    value.fail(std::format("the pattern has {}: write from 1 to {}", counted(pattern.size(), "byte"),
                           with_commas(longest)));
  }
  try {
    const Regex compiled(pattern);
  } catch (const std::runtime_error& error) {
    value.fail(
        std::format("{} is not an ECMAScript regular expression ({}): put \\ before a literal bracket or *",
                    quote(pattern), error.what()));
  }
  return pattern;
}

Replacement read_replacement(const Value& mapping) {
  Replacement rule;
  read_keys(mapping,
            {
                {"pattern", [&](auto& value) { rule.pattern = read_regular_expression(value); }, required},
                {"with", [&](auto& value) { rule.with = value.text(); }, required},
            });
  return rule;
}

void read_also(const Value& list, OracleSettings& oracle) {
  constexpr auto choices = std::to_array<std::string_view>({"geometry", "colours"});
  for (const Value& item : list.items())
    (item.choice(choices) == 0 ? oracle.geometry : oracle.colours) = true;
}

std::vector<Key> keys_of(Configuration& configuration) {
  ApplicationSettings& application = configuration.application;
  SandboxPolicy& sandbox = application.sandbox;
  TestSettings& tests = configuration.tests;
  OracleSettings& oracle = configuration.oracle;
  CoverageConfiguration& coverage = configuration.coverage;
  return {
      {"application.command", [&](auto& value) { application.command = value.command(); }},
      {"application.environment", [&](auto& value) { application.environment = read_environment(value); }},
      {"application.home", [&](auto& value) { application.home = value.folder(); }},
      {"application.files", [&](auto& value) { read_files(value, configuration); }},
      {"application.date", [&](auto& value) { application.date = value.parsed(parse_date); }},
      {"application.timeouts.start",
       [&](auto& value) { application.start_timeout = value.parsed(parse_duration); }},
      {"application.timeouts.step",
       [&](auto& value) { application.step_timeout = value.parsed(parse_duration); }},
      {"application.step-megabytes", [&](auto& value) { application.step_megabytes = value.count(); }},
      {"application.sandbox",
       [&](auto& value) { sandbox.kind = static_cast<SandboxKind>(value.choice(sandbox_choices)); }},
      {"application.allow.loopback", [&](auto& value) { sandbox.loopback = value.flag(); }},
      {"application.allow.folders", [&](auto& value) { sandbox.writable = value.list(&Value::folder); }},
      {"application.allow.read", [&](auto& value) { sandbox.readable = value.list(&Value::path); }},
      {"application.allow.session-bus", [&](auto& value) { application.session_bus = value.flag(); }},
      {"application.services", [&](auto& value) { application.services = read_services(value); }},

      {"scenarios", [&](auto& value) { read_scenarios(value, configuration); }},

      {"tests.lengths", [&](auto& value) { tests.lengths = read_lengths(value); }},
      {"tests.components", [&](auto& value) { tests.components = read_components(value); }},
      {"tests.count-menus", [&](auto& value) { tests.count_menus = value.flag(); }},
      {"tests.verbs", [&](auto& value) { tests.verbs = read_verbs(value); }},
      {"tests.skip", [&](auto& value) { tests.skip = value.list(&Value::text); }},
      {"tests.text", [&](auto& value) { read_text(value, tests); }},
      {"tests.across", [&](auto& value) { tests.across = value.count(); }},
      {"tests.explore", [&](auto& value) { tests.explore = value.count(); }},

      {"oracle.record", [&](const Value& value) { oracle.compare = oracle.record = value.choice<Level>(); }},
      {"oracle.compare", [&](auto& value) { read_compare(value, oracle); }},
      {"oracle.ignore", [&](auto& value) { oracle.ignore = value.list(read_ignored); }},
      {"oracle.replace", [&](auto& value) { oracle.replace = value.list(read_replacement); }},
      {"oracle.also", [&](auto& value) { read_also(value, oracle); }},

      {"corrections.rename", [&](auto& value) { read_renamed(value, oracle); }},
      {"corrections.drop", [&](auto& value) { read_dropped(value, oracle); }},
      {"corrections.class", [&](auto& value) { read_classes(value, tests.guidance); }},
      {"corrections.forbid", [&](auto& value) { tests.guidance.forbidden = value.list(read_forbidden); }},
      {"corrections.text", [&](auto& value) { read_fixed_text(value, configuration); }},
      {"expectations", [&](auto& value) { tests.guidance.expectations = value.list(read_expectation); }},

      // Only checked here, so that a mistake shows before a run and not after it.
      {"mail", read_mail},

      {"coverage", [&](auto& /*section*/) { coverage.wanted = true; }},
      {"coverage.build", [&](auto& value) { coverage.build = value.folder(); }},
      {"coverage.sources", [&](auto& value) { coverage.sources = value.list(&Value::path); }},
      {"coverage.unrelated", [&](auto& value) { coverage.unrelated = value.list(&Value::text); }},
  };
}

}  // namespace

Configuration configuration_without_file(const std::filesystem::path& project) {
  Configuration configuration{.application = {.project = project}};
  load_recordings(configuration);
  return configuration;
}

Configuration load_configuration(const std::filesystem::path& file) {
  const YamlNode root = read_yaml_file(file);
  Configuration configuration;
  configuration.application.project = project_folder_of(file);
  read_keys(Value(file, root), keys_of(configuration));
  load_recordings(configuration);
  return configuration;
}

}  // namespace dart
