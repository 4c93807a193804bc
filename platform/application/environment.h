#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "platform/application/launch_plan.h"

namespace dart {

class Workspace;
using Environment = std::map<std::string, std::string>;

// What services get: the few variables that are passed on, a fixed locale and time zone, and the user's own.
Environment plain_environment(const ApplicationSettings& settings);

// That, with the probe, the private folders and display, and fixed settings for every toolkit.
Environment application_environment(const LaunchPlan& plan, const Workspace& workspace);

// The folders in which those variables tell the application to look for libraries and data.
std::vector<std::filesystem::path> search_folders(const ApplicationSettings& settings);

}  // namespace dart
