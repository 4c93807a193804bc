#include "platform/application/script_errors.h"

#include <filesystem>

#include "engine/support/regex.h"
#include "engine/support/text.h"

namespace dart {
namespace {

constexpr std::size_t max_script_frames = 64;

Frame make_script_frame(const std::string& function, std::string url, const std::string& line) {
  if (url.starts_with("file://")) url.erase(0, std::string_view("file://").size());
  const std::string name = std::filesystem::path(url).filename();
  const bool is_runtime = url.contains("/org/gnome/gjs/") || url.contains("/qt-project.org/");
  return {printable(function.empty() ? name : function), printable(name), printable(url), std::stoi(line),
          !is_runtime};
}

}  // namespace

std::optional<std::string> ScriptErrorParser::parse_line(std::string_view line) {
  if (section_ == Section::python_traceback) {
    if (line.starts_with(' ')) return std::nullopt;
    section_ = Section::none;
    return std::string(line);
  }
  if (section_ == Section::gjs_stack && parse_gjs_frame(std::string(line))) return std::nullopt;
  section_ = line.ends_with("Traceback (most recent call last):") ? Section::python_traceback : Section::none;
  if (!exception_ && (line.contains("Error: ") || line.contains("JS ERROR: ")))
    parse_headline(std::string(line));
  return std::nullopt;
}

bool ScriptErrorParser::parse_gjs_frame(const std::string& line) {
  static const Regex frame(R"(([^@]*)@(.+):(\d{1,9}):\d+)");
  const auto groups = frame.match(line);
  if (groups && exception_->stack.size() < max_script_frames)
    exception_->stack.push_back(make_script_frame((*groups)[1], (*groups)[2], (*groups)[3]));
  return groups.has_value();
}

void ScriptErrorParser::parse_headline(const std::string& line) {
  static const Regex qml(R"(Qt-WARNING \*\*: (\w+:.+?\.(?:qml|m?js)):(\d{1,9})(?::\d+)?: (\w*Error): .*)");
  // GJS logs a handled exception as a warning.
  static const Regex gjs(R"(.*Gjs-CRITICAL \*\*: [\d:.]+ JS ERROR: ([\w.]+).*)");
  if (const auto groups = qml.match(line)) {
    exception_ = Fault{.summary = "an uncaught " + (*groups)[3],
                       .stack = {make_script_frame("", (*groups)[1], (*groups)[2])},
                       .is_fatal = false};
  } else if (const auto names = gjs.match(line)) {
    exception_ = Fault{.summary = "an uncaught " + (*names)[1], .is_fatal = false};
    section_ = Section::gjs_stack;
  }
}

}  // namespace dart
