#include "platform/application/launch_plan.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "engine/support/error.h"
#include "engine/support/regex.h"
#include "engine/support/text.h"
#include "platform/application/dotenv.h"
#include "platform/application/environment.h"
#include "platform/application/toolkit_detection.h"
#include "platform/process/tool.h"
#include "platform/sandbox/enclosure.h"
#include "platform/symbols/libraries.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

bool is_system_path(const fs::path& path) {
  return std::ranges::any_of(std::to_array({"/usr/", "/lib/", "/lib64/", "/bin/"}),
                             [&](const char* folder) { return path.string().starts_with(folder); });
}

// A program or library in `bin` or `lib` needs the rest of its installation. But never the user's whole home.
void allow_installation(fs::path folder, std::vector<fs::path>& readable) {
  const char* home = std::getenv("HOME");
  const auto is_too_wide = [&](const fs::path& path) {
    return path == path.root_path() || path == "/tmp" ||
           (home != nullptr && (path == home || path == fs::path(home) / ".local"));
  };
  std::error_code unreachable;
  folder = canonical(folder, unreachable);
  if (unreachable || is_system_path(folder / "") || !is_directory(folder)) return;
  if ((folder.filename() == "bin" || folder.filename() == "lib") && !is_too_wide(folder.parent_path())) {
    folder = folder.parent_path();
  }
  if (!is_too_wide(folder) && std::ranges::find(readable, folder) == readable.end())
    readable.push_back(folder);
}

void allow_program(const fs::path& program, std::vector<fs::path>& readable) {
  if (is_system_path(canonical(program)) && is_system_path(program)) return;
  readable.push_back(program);
  allow_installation(canonical(program).parent_path(), readable);
  for (const fs::path& library : linked_libraries(program))
    allow_installation(library.parent_path(), readable);
}

std::map<std::string, std::string> find_secrets(const ApplicationSettings& settings) {
  const Regex variable(R"(\$\{(\w+)\})");
  std::map<std::string, std::string> secrets;
  auto typed = settings.typed_text;
  for (const auto& [name, scenario] : settings.scenarios) {
    for (const Event step : scenario.steps) typed.emplace("the scenario " + name, step.argument());
  }
  for (const auto& [source, text] : typed) {
    for (const std::string& name : variable.find_all(text, 1)) {
      const char* value = std::getenv(name.c_str());
      if (value == nullptr || *value == '\0')
        throw Error("{} needs ${{{}}}, but that environment variable is not set: set it", source, name);
      secrets[name] = value;
    }
  }
  return secrets;
}

}  // namespace

std::vector<fs::path> find_fonts() {
  std::vector<fs::path> fonts;
  for (const char* name :
       {"DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf", "DejaVuSerif.ttf"}) {
    constexpr auto folders =
        std::to_array({"truetype/dejavu", "dejavu", "dejavu-sans-fonts", "dejavu-sans-mono-fonts",
                       "dejavu-serif-fonts", "TTF", "truetype"});
    const auto file_in = [&](const char* folder) { return fs::path("/usr/share/fonts") / folder / name; };
    const auto* found =
        std::ranges::find_if(folders, [&](const char* folder) { return exists(file_in(folder)); });
    if (found == folders.end()) {
      throw Error(
          "the font {} was not found under /usr/share/fonts. Every run uses the DejaVu fonts, so that its "
          "layout is the same everywhere: install them (on Debian, the package fonts-dejavu-core)",
          name);
    }
    fonts.push_back(file_in(*found));
  }
  return fonts;
}

LaunchPlan plan_launch(ApplicationSettings settings, OracleSettings oracle) {
  const std::string& name = settings.command.front();
  const auto program = find_program(name);
  if (!program) {
    throw Error("{} {}: build it first, or correct the command", printable(name),
                fs::exists(name) && name.find('/') == std::string::npos
                    ? "is not on PATH (write ./ before it)"
                : fs::exists(name) ? "is not an executable file"
                                   : "was not found");
  }
  SandboxPolicy& sandbox = settings.sandbox;
  sandbox.kind = choose_sandbox(sandbox.kind);
  sandbox.readable.push_back(settings.project);
  sandbox.loopback = sandbox.loopback || !settings.services.empty();
  allow_program(*program, sandbox.readable);
  for (const fs::path& folder : search_folders(settings)) allow_installation(folder, sandbox.readable);
  auto secrets = find_secrets(settings);
  LaunchPlan plan{std::move(settings),  std::move(oracle), *program, find_fonts(), std::move(secrets), {},
                  uses_opengl(*program)};
  plan.dotenv_secrets = find_dotenv_secrets(plan.settings.project);
  return plan;
}

std::string substitute(std::string text, const std::map<std::string, std::string>& values) {
  for (const auto& [name, value] : values) replace_all(text, "${" + name + "}", value);
  return text;
}

}  // namespace dart
