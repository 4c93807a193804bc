#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/gui/event.h"
#include "platform/sandbox/policy.h"

namespace dart {

// A local backend of the application. Each command is a program and its arguments.
struct Service {
  std::string name;
  std::vector<std::string> command;
  std::vector<std::string> ready;  // succeeds once the service answers; optional
  std::vector<std::string> reset;  // puts its data back, before each test; optional
};

// Another way to start the application.
struct Scenario {
  std::vector<std::string> arguments;  // after the command's own
  std::optional<std::filesystem::path> home;
  Sequence
      steps;  // `${NAME}` in their text stands for a variable of dart-ci's environment, and is kept secret
};

// The `application` and `scenarios` sections of the configuration. Every path is absolute.
struct ApplicationSettings {
  std::filesystem::path project;     // the folder of the configuration file, else the current one
  std::vector<std::string> command;  // a program without a slash is looked for on PATH
  std::map<std::string, std::string> environment;
  std::optional<std::filesystem::path> home;
  std::vector<std::filesystem::path> files;
  // Empty leaves the clock alone.
  std::optional<std::chrono::sys_seconds> date = std::chrono::sys_seconds(std::chrono::seconds(1717416000));
  std::chrono::milliseconds start_timeout = std::chrono::seconds(60);
  std::chrono::milliseconds step_timeout = std::chrono::seconds(10);
  std::uint64_t step_megabytes = 2000;

  SandboxPolicy sandbox;  // `sandbox`, and the grants under `allow`
  bool session_bus = false;

  std::vector<Service> services;
  std::map<std::string, Scenario> scenarios;
  // What corrections and recordings type, by where it is written. `${NAME}` is a secret there too.
  std::multimap<std::string, std::string> typed_text;
};

}  // namespace dart
