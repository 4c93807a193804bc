#pragma once

#include "dart-ci/options.h"
#include "reporters/report.h"

// Each sends only if the configuration asks for it. A send that fails is told on standard error, and changes
// neither the reports nor the exit status.
namespace dart {

void mail_summary(const Report& report, const Options& options);

// Does the command, and mails the error that ends it before it has a summary.
Status mailing_errors(Status (*command)(const Options&), const Options& options);

}  // namespace dart
