#include "dart-ci/mail.h"

#include <format>
#include <iostream>
#include <sstream>

#include "dart-ci/ci_system.h"
#include "dart-ci/configuration/mail.h"
#include "dart-ci/project.h"
#include "engine/support/text.h"
#include "platform/mail/smtp.h"
#include "reporters/common/outcome.h"
#include "reporters/common/wording.h"
#include "reporters/terminal/summary.h"

namespace dart {
namespace {

// A run that has come to its summary has said all that there is to mail.
constinit bool has_summary = false;

// The page of the Jenkins, GitLab or GitHub job, where the report is kept.
std::string job_page() {
  if (variable("GITHUB_RUN_ID").empty())
    return variable(variable("CI_JOB_URL").empty() ? "BUILD_URL" : "CI_JOB_URL");
  return std::format("{}/{}/actions/runs/{}", variable("GITHUB_SERVER_URL"), variable("GITHUB_REPOSITORY"),
                     variable("GITHUB_RUN_ID"));
}

void mail(const Options& options, bool has_failed, std::string_view subject, std::string body) {
  // The merge speaks for the shards.
  if (options.shard) return;
  const std::filesystem::path file = find_configuration_file(options);
  std::optional<MailSettings> settings;
  try {
    if (exists(file)) settings = load_mail_settings(file);
  } catch (const Error&) {
    // Reading the whole configuration tells of the mistake.
  }
  if (!settings || !(has_failed || settings->always) || (settings->only_in_ci && !is_in_ci())) return;
  if (const std::string page = job_page(); !page.empty()) body += "Job     " + one_line(page) + '\n';
  try {
    send_mail(*settings, "[dart-ci] " + one_line(subject, 180), body);
    std::cout << "Mailed  " << counted(settings->to.size(), "recipient") << std::endl;
  } catch (const Error& error) {
    std::cerr << "dart-ci: the mail was not sent: " << log_safe(error.what()) << '\n';
  }
}

}  // namespace

void mail_summary(const Report& report, const Options& options) {
  const Trace& trace = report.trace;
  has_summary = true;
  // Whoever cancelled it knows.
  if (trace.cancelled) return;
  const Tally tests = tally_of(report, reported_steps(trace));
  const bool could_not_test =
      !trace.failure.empty() || (!run_fails(report) && !has_tested(trace) && !trace.untouched);
  const std::string verdict = std::format("{} {}: {}", trace.application,
                                          could_not_test ? "COULD NOT TEST" : run_verdict(report, tests).word,
                                          tests.total() == 0 ? "no tests" : tests.text());
  std::ostringstream body;
  body << one_line(verdict) << '\n' << printable(trace.failure);
  print_summary(body, report, false);
  mail(options, could_not_test || run_fails(report), verdict, body.str());
}

Status mailing_errors(Status (*command)(const Options&), const Options& options) {
  try {
    return command(options);
  } catch (const std::exception& error) {
    const std::string text = printable(error.what());
    if (!has_summary)
      mail(options, true, "COULD NOT TEST: " + text.substr(0, text.find('\n')), text + "\n\n");
    throw;
  }
}

}  // namespace dart
