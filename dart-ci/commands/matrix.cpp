#include "reporters/terminal/matrix.h"

#include <iostream>

#include "dart-ci/commands/commands.h"
#include "dart-ci/project.h"
#include "engine/support/error.h"

namespace dart::commands {
namespace {

// The most that is known: a run, else the stages' files, else the baseline.
Trace latest(const Options& options) {
  if (exists(options.out / "trace.xml")) return load_trace(options);
  Trace trace{.count_menus = configuration_for(options).tests.count_menus};
  if (exists(options.out / "gui.xml")) {
    trace.gui = read_gui_document(options.out / "gui.xml");
    if (exists(options.out / "suite.xml")) trace.suite = read_suite_document(options.out / "suite.xml");
  } else if (auto stored = load_baseline(options)) {
    trace.gui = std::move(stored->baseline.gui);
    trace.suite = std::move(stored->baseline.suite);
  } else {
    throw Error("there is no run in {} and no baseline in {}: do `dart-ci run` or `dart-ci rip` first",
                options.out.string(), options.baseline.string());
  }
  return trace;
}

}  // namespace

Status matrix(const Options& options) {
  print_matrix(std::cout, event_coverage(latest(options), options.lengths));
  return Status::passed;
}

}  // namespace dart::commands
