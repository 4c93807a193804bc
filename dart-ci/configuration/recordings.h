#pragma once

#include "dart-ci/configuration/configuration.h"

// Each recording is a file of its own in dart-recordings/, so that `spy` never rewrites a file of the user's.
namespace dart {

std::filesystem::path recording_file(const std::filesystem::path& project, const std::string& name);
std::string recording_document(const SpyRecording& recording);

// The scenario that it starts at must be there.
void add_recording(const SpyRecording& recording, Configuration& configuration);

// Adds all of the project's.
void load_recordings(Configuration& configuration);

}  // namespace dart
