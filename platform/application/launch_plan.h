#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/settings.h"
#include "platform/application/idle_timeouts.h"
#include "platform/application/project_entries.h"
#include "platform/application/route.h"
#include "platform/application/settings.h"
#include "platform/application/snapshot_support.h"

namespace dart {

// How every worker starts the application, worked out once.
struct LaunchPlan {
  ApplicationSettings
      settings;  // with the sandbox chosen, and the folders that the program needs made readable
  OracleSettings oracle;
  std::filesystem::path program;
  std::vector<std::filesystem::path> fonts;
  std::map<std::string, std::string> secrets;  // the variables that scenarios use, with their values
  std::vector<ProjectEntry> project_entries;
  bool opengl = false;
  bool visible = false;
  bool debugged = false;  // another process may attach to it, and nothing times out
  // The first start finds it out for all.
  std::shared_ptr<RouteChoice> route = std::make_shared<RouteChoice>(settings);
  std::shared_ptr<SnapshotSupport> snapshots = std::make_shared<SnapshotSupport>();
  std::shared_ptr<IdleTimeoutTable> idle_timeouts = std::make_shared<IdleTimeoutTable>();
  std::vector<std::pair<std::string, std::string>> dotenv_secrets;
  std::set<Event> instant_events;  // those for which a second of CPU time is a difference
  bool checks_presses = true;      // false against a baseline that may have recorded a click which missed

  [[nodiscard]] bool has_path_aliases() const { return settings.sandbox.kind == SandboxKind::namespaces; }
};

// The files of the fonts that every run uses. Throws if one is missing.
std::vector<std::filesystem::path> find_fonts();

// Throws if the program, the fonts, a variable or a sandbox is missing.
LaunchPlan plan_launch(ApplicationSettings settings, OracleSettings oracle);

// Replaces each `${NAME}` that `values` has.
std::string substitute(std::string text, const std::map<std::string, std::string>& values);

}  // namespace dart
