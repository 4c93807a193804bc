#include <format>
#include <iostream>

#include "dart-ci/ci_system.h"
#include "dart-ci/commands/commands.h"
#include "dart-ci/commands/model_commands.h"
#include "dart-ci/output_folder.h"
#include "dart-ci/recording.h"
#include "engine/support/error.h"

namespace dart::commands {

Status run(const Options& options) {
  if (!options.models.empty()) return run_model(options);
  const Stopwatch watch;
  const OutputFolder out(options.out, OutputFolder::Stage::rip);
  const Configuration configuration = configuration_for(options);
  const auto stored = options.record ? std::nullopt : load_baseline(options);
  if (stored && options.explore.count() > 0)
    throw Error("only recording explores: add --record, perhaps with another --baseline");
  if (!stored && !options.record && is_in_ci()) {
    throw Error(
        "there is no baseline in {}, and CI is set. Record one with `dart-ci run` and commit it, or pass "
        "--record",
        options.baseline.string());
  }
  const Trace trace = stored ? run_baseline(*stored, configuration, options, watch)
                             : record_baseline(configuration, options, watch);
  publish(trace, options);
  if (options.shard) {
    std::cout << std::format("This is shard {}. `dart-ci merge` on the output folders of all {}.\n",
                             to_text(*options.shard), stored ? "gives the verdict" : "writes the baseline");
  }
  return status_of(trace, options);
}

}  // namespace dart::commands
