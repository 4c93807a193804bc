
#include <format>

#include "engine/support/text.h"
#include "reporters/common/finding_text.h"
#include "reporters/common/lists.h"
#include "reporters/common/wording.h"
#include "reporters/github/github.h"

namespace dart {
namespace {

// GitHub shows no more.
constexpr std::size_t most_annotations = 10;
constexpr std::size_t longest_message = 4000;

std::string escaped(std::string_view text) {
  std::string safe = log_safe(text);
  replace_all(safe, "%", "%25");
  replace_all(safe, "\n", "%0A");
  return safe;
}

std::string escaped_property(std::string_view text) {
  std::string safe = escaped(text);
  replace_all(safe, ":", "%3A");
  replace_all(safe, ",", "%2C");
  return safe;
}

// The innermost frame that is in the checkout.
std::string place_of(const Fault& fault, const std::filesystem::path& project,
                     const std::filesystem::path& checkout) {
  for (const Frame& frame : fault.stack) {
    const auto file = (project / frame.file).lexically_normal().lexically_relative(checkout);
    if (frame.own && !frame.file.empty() && !file.empty() && *file.begin() != "..")
      return std::format("file={},line={},", escaped_property(file.string()), frame.line);
  }
  return {};
}

}  // namespace

std::string github_annotations(const Report& report, const std::filesystem::path& project,
                               const std::filesystem::path& checkout) {
  std::string commands;
  for (const std::string& gate : report.missed_gates)
    commands += std::format("::error title=Coverage gate::{}\n", escaped(gate));
  for (const Finding& finding : first_of(report.trace.findings, most_annotations)) {
    const bool is_settled = finding.standing >= Finding::Standing::known;
    commands += std::format("::{} {}title={}::{}\n",
                            fails(finding, report.fail_on) ? "error"
                            : is_settled                   ? "notice"
                                                           : "warning",
                            finding.fault ? place_of(*finding.fault, project, checkout) : "",
                            escaped_property(finding_label(finding) + ' ' + finding.id),
                            escaped(first_bytes(finding_text(report, finding), longest_message)));
  }
  return commands;
}

}  // namespace dart
