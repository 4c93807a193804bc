#include "platform/process/proc_files.h"

#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace dart {

std::vector<int> numbered_entries(const std::string& folder) {
  std::vector<int> numbers;
  std::error_code vanished;
  for (std::filesystem::directory_iterator entry(folder, vanished), end; entry != end;
       entry.increment(vanished)) {
    const std::string name = entry->path().filename();
    if (std::isdigit(name.front())) numbers.push_back(std::stoi(name));
  }
  return numbers;
}

std::optional<int> proc_field(const std::string& file, std::string_view label) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(label)) return std::atoi(line.c_str() + label.size());
  }
  return std::nullopt;
}

std::string link_target(const std::string& link) {
  std::error_code vanished;
  return std::filesystem::read_symlink(link, vanished);
}

}  // namespace dart
