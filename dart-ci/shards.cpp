#include "dart-ci/shards.h"

#include <algorithm>
#include <set>

#include "dart-ci/project.h"
#include "engine/documents/baseline_folder.h"
#include "engine/documents/shard_document.h"
#include "engine/documents/trace_document.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/hash.h"
#include "engine/support/text.h"
#include "platform/application/project_entries.h"
#include "platform/process/tool.h"
#include "platform/shards/joined_coverage.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

constexpr const char* shard_file = "shard.xml";

std::string tree_of(const fs::path& project) {
  if (!find_program("git")) return {};
  const ToolResult git = run_tool({"git", "rev-parse", "--verify", "--quiet", "HEAD^{tree}"}, project);
  return git.succeeded() ? std::string(trim(git.output)) : "";
}

// Empty if there is no file.
std::string compute_configuration_digest(const Options& options) {
  const fs::path file = find_configuration_file(options);
  if (!exists(file)) return {};
  std::string text = read_file(file);
  std::erase(text, '\r');
  return hexadecimal(hash_of(text), 16);
}

// Shards that agree with each other may all be left over from an earlier run.
void check_shard_is_current(const FinishedShard& shard, const Options& options) {
  const std::string tree = tree_of(project_of(options));
  const std::string configuration = compute_configuration_digest(options);
  const bool has_other_commit = !tree.empty() && !shard.evidence.tree.empty() && tree != shard.evidence.tree;
  if (!has_other_commit && (configuration.empty() || configuration == shard.evidence.configuration_digest))
    return;
  throw Error(
      "the shard in {} ran {}. Run the shards again, or merge in their checkout and with their --config",
      shard.folder.string(),
      has_other_commit ? "at another commit than this checkout's"
                       : "with another configuration than " + find_configuration_file(options).string());
}

std::vector<fs::path> shard_folders_in(const fs::path& folder) {
  if (exists(folder / shard_file)) return {folder};
  if (!is_directory(folder))
    throw Error("there is no folder {}: see whether the shards' jobs finished", folder.string());
  std::vector<fs::path> found;
  for (const fs::path& inner : std::set<fs::path>(fs::directory_iterator(folder), {})) {
    if (exists(inner / shard_file)) found.push_back(inner);
  }
  if (found.empty()) {
    throw Error(
        "{} holds no finished shard: it has no {}. Give the --out folders of `dart-ci run --shard I/N`",
        folder.string(), shard_file);
  }
  return found;
}

}  // namespace

fs::path project_of(const Options& options) {
  return weakly_canonical(fs::absolute(find_configuration_file(options)).parent_path());
}

void save_shard(ShardEvidence evidence, const Trace& trace, const Options& options) {
  evidence.project = project_of(options);
  evidence.tree = tree_of(evidence.project);
  evidence.configuration_digest = compute_configuration_digest(options);
  if (trace.recording) evidence.project_entries = get_recordable_entries(evidence.project);
  for (const FileCoverage& file : trace.code) {
    const fs::path source = evidence.project / file.path;
    evidence.sources[file.path] = {exists(source) ? hexadecimal(hash_of(read_file(source)), 16) : "",
                                   file.length_by_line};
  }
  write_file(options.out / shard_file, shard_document(evidence));
}

std::vector<FinishedShard> load_shards(const Options& options) {
  std::vector<FinishedShard> shards;
  for (const fs::path& given : options.shard_folders) {
    for (const fs::path& folder : shard_folders_in(given)) {
      FinishedShard& shard = shards.emplace_back(folder, read_trace_document(folder / "trace.xml"));
      shard.evidence = read_shard_document(folder / shard_file, shard.trace);
    }
  }
  check_shards(shards);
  for (const FinishedShard& shard : shards) check_shard_is_current(shard, options);
  return shards;
}

void remove_stale_shard(std::span<char*> arguments) {
  fs::path out = default_out;
  bool is_shard = false;
  for (std::string_view previous; const std::string_view argument : arguments) {
    is_shard = is_shard || argument.starts_with("--shar");
    if (previous == "--out") out = argument;
    if (argument.starts_with("--out=")) out = argument.substr(argument.find('=') + 1);
    previous = argument;
  }
  if (is_shard && is_regular_file(out / shard_file) && is_own_document(read_file(out / shard_file)))
    remove(out / shard_file);
}

CodeCoverage merge_coverage(const std::vector<FinishedShard>& shards, const Options& options) {
  JoinedCoverage coverage(project_of(options));
  for (const FinishedShard& shard : shards) {
    if (!shard.trace.code.empty()) coverage.add(shard);
  }
  return coverage.write(options.out);
}

}  // namespace dart
