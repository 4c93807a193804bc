#include <cstdio>
#include <cstdlib>
#include <exception>

#include "platform/process/janitor.h"
#include "platform/sandbox/enclosure.h"
#include "platform/sandbox/keeper.h"
#include "platform/sandbox/self_check.h"

namespace dart {

std::optional<int> run_as_helper(int argc, char** argv) {
  if (argc != 2) return std::nullopt;
  try {
    if (argv[1] == keeper_role) return run_keeper();
    if (argv[1] == janitor_role) return run_janitor();
    if (argv[1] == self_check_role) run_self_check();
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return EXIT_FAILURE;
  }
  return std::nullopt;
}

}  // namespace dart
