#include "reporters/html/line_counts.h"

#include <algorithm>
#include <set>

#include "engine/support/files.h"

namespace dart {
namespace {

// The tracefile's paths are absolute, and those of `code` relative to a folder that it does not name. That is
// the one under which most of them agree.
std::filesystem::path project_folder(const LineCounts& sources, const CodeCoverage& code) {
  std::set<std::string_view> paths;
  for (const FileCoverage& file : code) paths.insert(file.path);
  std::map<std::string, int> votes;
  for (const auto& [source, hits] : sources) {
    for (auto slash = source.find('/'); slash != std::string::npos; slash = source.find('/', slash + 1)) {
      if (paths.contains(std::string_view(source).substr(slash + 1))) ++votes[source.substr(0, slash + 1)];
    }
  }
  const auto best = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
  return best == votes.end() ? "" : best->first;
}

}  // namespace

std::map<std::string, SourceCounts> read_line_counts(const std::filesystem::path& tracefile,
                                                     const CodeCoverage& code) {
  if (code.empty() || !std::filesystem::exists(tracefile)) return {};
  LineCounts sources = line_counts_of(read_file(tracefile));
  const auto project = project_folder(sources, code);
  std::map<std::string, SourceCounts> counts;
  for (const FileCoverage& file : code) {
    const auto found = sources.find(project / file.path);
    if (found != sources.end()) counts[file.path] = {found->first, std::move(found->second)};
  }
  return counts;
}

}  // namespace dart
