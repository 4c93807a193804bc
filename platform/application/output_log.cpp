#include "platform/application/output_log.h"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include "engine/support/error.h"
#include "engine/support/regex.h"
#include "engine/support/text.h"

namespace dart {
namespace {

constexpr std::size_t kept_bytes = 6000;
constexpr std::size_t longest_line = 400;
constexpr std::size_t max_diagnostics = 16;

// GLib writes `(program:12): Gtk-CRITICAL **: 12:00:01.000: message`, and Qt is told to write the like.
constexpr std::string_view critical_mark = "CRITICAL **: ";

constexpr std::string_view warning_mark = "WARNING **: ";

// Toolkits complain of the sockets that the sandbox refuses. Qt logs the errors of X requests on windows that
// are gone, which depend on timing.
bool is_caused_by_environment(std::string_view line) {
  return line.contains(strerrordesc_np(EAFNOSUPPORT)) || line.contains("qt.qpa.xcb: ");
}

void add_diagnostic(std::vector<std::string>& diagnostics, std::string text) {
  if (diagnostics.size() < max_diagnostics && !std::ranges::contains(diagnostics, text))
    diagnostics.push_back(std::move(text));
}

std::string stable_text(std::string_view line) {
  static const Regex incidental(
      R"(^(\*\* )?\([^)]*:\d+\): |\d\d:\d\d:\d\d\.\d+: |0x[0-9a-f]+|:\d+(?=:)| \*\*(?=:))");
  return incidental.replace_all(std::string(line), "");
}

std::string sanitizer_finding(std::string_view line) {
  if (const std::size_t at = line.find(": runtime error: "); at != std::string_view::npos) {
    return stable_text(line.substr(at + 2));
  }
  const bool is_headline = line.find("ERROR: ") != std::string_view::npos || line.starts_with("WARNING: ");
  const std::size_t at = line.find("Sanitizer: ");
  if (!is_headline || at == std::string_view::npos) return {};
  line.remove_prefix(line.find(' ', at) + 1);
  return std::string(line.substr(0, std::min(line.find(" on "), line.find(" ("))));
}

}  // namespace

OutputLog::OutputLog() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    throw Error("cannot make a pipe: too many files are open; use fewer --jobs");
  reading_ = Descriptor(ends[0]);
  writing_ = Descriptor(ends[1]);
  fcntl(reading_.get(), F_SETFL, O_NONBLOCK);
}

bool OutputLog::absorb() {
  std::array<char, 65536> buffer;
  const ssize_t size = read(reading_.get(), buffer.data(), buffer.size());
  if (size <= 0) return false;
  std::string_view bytes(buffer.data(), size);
  excerpt_.end.append(bytes);
  if (excerpt_.end.size() > 2 * kept_bytes) excerpt_.end.erase(0, excerpt_.end.size() - kept_bytes);
  for (std::size_t end = 0; end != std::string_view::npos; bytes.remove_prefix(end + 1)) {
    end = bytes.find('\n');
    line_.append(bytes.substr(0, std::min(end, longest_line - line_.size())));
    if (end != std::string_view::npos) scan(std::exchange(line_, {}));
  }
  return true;
}

void OutputLog::scan(std::string_view line) {
  if (line.contains(critical_mark) && !is_caused_by_environment(line))
    add_diagnostic(excerpt_.criticals, stable_text(line));
  if (line.contains(warning_mark) && !is_caused_by_environment(line))
    add_diagnostic(excerpt_.warnings, stable_text(line));
  if (const auto exception = script_errors_.parse_line(line))
    add_diagnostic(excerpt_.warnings, "Python: " + stable_text(*exception));
  if (excerpt_.sanitizer_report.empty()) excerpt_.sanitizer_report = sanitizer_finding(line);
}

OutputLog::Excerpt OutputLog::take() {
  // Bounded, since a child of the application may never stop printing.
  for (int reads = 0; reads < 4 && absorb(); ++reads) {
  }
  line_.clear();
  excerpt_.exception = std::exchange(script_errors_, {}).get_exception();
  // A sanitizer's map of memory would push its report out of sight.
  if (!excerpt_.sanitizer_report.empty())
    excerpt_.end.resize(std::min(excerpt_.end.find("Shadow bytes around"), excerpt_.end.size()));
  return std::exchange(excerpt_, {});
}

}  // namespace dart
