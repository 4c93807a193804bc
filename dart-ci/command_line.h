#pragma once

#include "dart-ci/options.h"
#include "dart-ci/usage.h"

namespace dart {

// Runs the command that the arguments name.
Status run_command_line(int argc, char** argv);

// What these arguments would give a command. Throws if they are wrong.
Options parse_options(std::vector<std::string> arguments);

Usage describe_command_line();

}  // namespace dart
