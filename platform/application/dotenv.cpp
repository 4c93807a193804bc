#include "platform/application/dotenv.h"

#include <unistd.h>

#include <algorithm>

#include "engine/support/files.h"
#include "engine/support/regex.h"
#include "engine/support/text.h"
#include "platform/application/project_entries.h"

namespace dart {
namespace {

constexpr std::size_t min_secret_length = 4;

bool is_dotenv_file(const std::filesystem::directory_entry& entry) {
  const std::string name = entry.path().filename();
  return (name.ends_with(".env") || name.starts_with(".env.") || name == ".envrc") &&
         entry.is_regular_file() && access(entry.path().c_str(), R_OK) == 0;
}

// Without its quotes, or its trailing comment.
std::string_view parse_value(std::string_view text) {
  text = trim(text);
  if (text.starts_with('"') || text.starts_with('\'')) return text.substr(1, text.find(text.front(), 1) - 1);
  return trim(text.substr(0, text.find(" #")));
}

// A plain word or number, such as `development`, would also match text that does not come from the file.
bool should_replace(const std::string& name, std::string_view value) {
  static const Regex sensitive_name(".*(KEY|SECRET|PASS|PWD|TOKEN|CREDENTIAL|AUTH|PRIVATE).*",
                                    Regex::Case::insensitive);
  const auto consists_of = [&](int (*is_kind)(int)) {
    return std::ranges::all_of(value, [&](unsigned char character) { return is_kind(character) != 0; });
  };
  const bool is_plain = value.size() < 12 && (consists_of(std::isalpha) || consists_of(std::isdigit));
  return value.size() >= min_secret_length && value != "true" && value != "false" &&
         (!is_plain || sensitive_name.match(name));
}

void add_secrets(std::string_view text, std::vector<std::pair<std::string, std::string>>& secrets) {
  static const Regex url_with_password(R"(\w+://[^:/@]*:([^@]+)@.*)");
  constexpr std::size_t max_url_length = 2000;
  if (text.starts_with("\ufeff")) text.remove_prefix(3);
  for (std::string_view line : split(text, '\n')) {
    line = trim(line);
    if (line.starts_with('#') || !line.contains('=')) continue;
    if (line.starts_with("export ")) line.remove_prefix(line.find(' '));
    const std::string name(trim(line.substr(0, line.find('='))));
    const std::string value(parse_value(line.substr(line.find('=') + 1)));
    if (should_replace(name, value)) secrets.emplace_back(value, "${" + name + "}");
    if (const auto groups = url_with_password.match(value.substr(0, max_url_length));
        groups && (*groups)[1].size() >= min_secret_length)
      secrets.emplace_back((*groups)[1], "${" + name + ".password}");
  }
}

}  // namespace

std::vector<std::pair<std::string, std::string>> find_dotenv_secrets(const std::filesystem::path& project) {
  std::vector<std::pair<std::string, std::string>> secrets;
  for (const auto& entry : std::filesystem::directory_iterator(project)) {
    if (is_dotenv_file(entry) && !get_tracked_names(project).contains(entry.path().filename()))
      add_secrets(read_file(entry), secrets);
  }
  std::ranges::sort(secrets, std::greater(),
                    [](const auto& secret) { return std::pair(secret.first.size(), secret); });
  return secrets;
}

}  // namespace dart
