#pragma once

#include "dart-ci/options.h"

// Each throws an Error if it could not do its job.
namespace dart::commands {

Status run(const Options& options);
Status init(const Options& options);
Status approve(const Options& options);
Status replay(const Options& options);
Status matrix(const Options& options);
Status reduce(const Options& options);
Status spy(const Options& options);
Status doctor(const Options& options);
Status merge(const Options& options);
Status job(const Options& options);
Status manual(const Options& options);
Status completion(const Options& options);

Status rip(const Options& options);
Status generate(const Options& options);
Status execute(const Options& options);
Status report(const Options& options);

}  // namespace dart::commands
