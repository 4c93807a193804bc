#include "dart-ci/changed.h"

#include <algorithm>

#include "dart-ci/project.h"
#include "engine/gui/path.h"
#include "engine/support/error.h"
#include "engine/support/hash.h"
#include "engine/support/text.h"
#include "platform/git/map_shelf.h"
#include "platform/symbols/places.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

// What a run's verdict depends on, apart from the build.
std::string setup_of(const std::string& baseline_digest, const Options& options) {
  std::uint64_t digest =
      hash_of(digest_of_source(find_configuration_file(options)), hash_of(baseline_digest));
  for (const std::string& word : options.command) digest = hash_of(word, digest);
  return hexadecimal(digest, 16);
}

std::vector<std::string> paths_that_matter(std::vector<std::string> paths, const Repository& repository,
                                           const fs::path& project, const CoverageConfiguration& coverage,
                                           const Options& options) {
  std::vector<fs::path> own{options.baseline, options.out, find_configuration_file(options)};
  for (fs::path& path : own) path = weakly_canonical(absolute(path));
  const fs::path base = canonical(project);
  std::erase_if(paths, [&](const std::string& path) {
    const fs::path file = repository.top() / path;
    return std::ranges::any_of(own, [&](const fs::path& ours) { return is_inside(file, ours); }) ||
           matches_any(coverage.unrelated, file.lexically_relative(base).native());
  });
  return paths;
}

std::string short_name(const std::string& commit) { return commit.substr(0, 10); }

}  // namespace

void keep_test_map(const Trace& trace, const Laboratory& laboratory, const CoverageConfiguration& coverage,
                   const Options& options) {
  const auto fails_it = [](const Finding& finding) { return fails(finding, FailOn::difference); };
  if (trace.code.empty() || trace.cancelled || trace.left_out > 0 ||
      std::ranges::any_of(trace.findings, fails_it))
    return;
  const fs::path& project = laboratory.plan.settings.project;
  const auto repository = Repository::around(project);
  const auto head = repository ? repository->commit_of("HEAD") : std::nullopt;
  auto map = head ? laboratory.mapper.map(repository->top()) : std::nullopt;
  const auto commit = map ? repository->commit_of_work_tree() : std::nullopt;
  if (!commit) return;
  // An edit that was made after the build has not been tested.
  auto built = last_write_time(laboratory.plan.program);
  for (const auto& [file, compiled] : laboratory.functions.files()) built = std::max(built, compiled);
  for (const std::string& path :
       paths_that_matter(repository->changed_paths(*head, ""), *repository, project, coverage, options)) {
    if (exists(repository->top() / path) && last_write_time(repository->top() / path) > built) return;
  }
  map->commit = *commit;
  map->setup = setup_of(trace.baseline, options);
  MapShelf(*repository, map->setup).keep(*head, *map);
}

TracedChanges trace_changes(const StoredBaseline& stored, const Configuration& configuration,
                            const Options& options) {
  const fs::path& project = configuration.application.project;
  const auto repository = Repository::around(project);
  if (!repository) return {{project.string() + " is not in a git repository"}};
  const std::string& revision = *options.changed;
  const auto since = repository->commit_of(revision.empty() ? "HEAD" : revision);
  if (!since && !revision.empty())
    throw Error("--changed={} names no commit of this repository: correct it, or fetch that commit",
                quote(revision));
  const auto map =
      since ? MapShelf(*repository, setup_of(stored.digest, options)).nearest(*since) : std::nullopt;
  if (!map) {
    return {
        {"there is no map of the tests for this baseline and configuration. A whole run of a --coverage "
         "build "
         "makes one, if it passes"}};
  }

  // Both differences count lines as the map does. Between them they hold what has changed since the revision.
  std::vector<std::string> ends{""};
  if (!revision.empty()) ends.push_back(*since);
  std::vector<ChangedFile> files;
  for (const std::string& end : ends) {
    for (const std::string& path : paths_that_matter(repository->changed_paths(map->commit, end), *repository,
                                                     project, configuration.coverage, options)) {
      files.push_back({path});
      if (map->sources.contains(path)) files.back().edits = repository->edits(path, map->commit, end);
    }
  }
  TracedChanges changes{impact_of(files, *map, stored.baseline.suite), short_name(map->commit)};
  if (!revision.empty() && *since != map->commit) changes.since += " or " + short_name(*since);
  for (const auto& [path, digest] : map->sources) {
    if (changes.impact.untraceable.empty() && std::ranges::count(files, path, &ChangedFile::path) == 0 &&
        digest_of_source(repository->top() / path) != digest)
      return {{path + " has changed, and git does not track it"}};
  }
  return changes;
}

}  // namespace dart
