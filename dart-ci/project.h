#pragma once

#include <optional>

#include "dart-ci/configuration/configuration.h"
#include "dart-ci/options.h"
#include "engine/documents/baseline_documents.h"

// What the options point at.
namespace dart {

// That of --config, or else dart-ci.yml or dart-ci.yaml. It need not exist.
std::filesystem::path find_configuration_file(const Options& options);

// The configuration file if there is one, with the command line's command in place of its own.
Configuration configuration_for(const Options& options);

struct StoredBaseline {
  Baseline baseline;
  std::string digest;
};

std::optional<StoredBaseline> load_baseline(const Options& options);

// Replaces the baseline at one stroke, and leaves nothing else behind, even if dart-ci is killed.
void store_baseline(const Options& options, const Documents& documents);

// The trace in the output folder. Throws if there is none.
Trace load_trace(const Options& options);

// A word as a shell needs it.
std::string shell_word(const std::string& word);

}  // namespace dart
