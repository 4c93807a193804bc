#include <algorithm>

#include "dart-ci/commands/commands.h"
#include "dart-ci/output_folder.h"
#include "dart-ci/recording.h"
#include "dart-ci/shards.h"
#include "engine/documents/trace_document.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace dart::commands {
namespace {

namespace fs = std::filesystem;

Baseline baseline_of_shards(const FinishedShard& shard, const Options& options) {
  if (shard.trace.baseline.empty() || shard.trace.suite.model) return empty_baseline(shard.evidence.oracle);
  auto stored = load_baseline(options);
  if (!stored || stored->digest != shard.trace.baseline) {
    throw Error(
        "the shards' baseline is not in {}: merge in a checkout of their commit, with their --baseline",
        options.baseline.string());
  }
  return std::move(stored->baseline);
}

void copy_screenshots(const MergedRun& merged, const fs::path& out) {
  for (const auto& [name, file] : merged.screenshots) {
    if (*fs::path(name).lexically_normal().begin() != "findings")
      throw Error("{} is not among a shard's screenshots: its trace.xml is damaged", file.string());
    write_file(out / name, read_file(file));
  }
}

}  // namespace

Status merge(const Options& options) {
  for (const fs::path& folder : options.shard_folders) {
    if (exists(folder / "shard.xml") && exists(options.out) && equivalent(folder, options.out))
      throw Error("{} is a shard's folder, and the merged reports would replace it: choose another --out",
                  folder.string());
  }
  const OutputFolder out(options.out, OutputFolder::Stage::execute);
  const std::vector<FinishedShard> shards = load_shards(options);
  const Baseline baseline = baseline_of_shards(shards.front(), options);
  MergedRun merged = merge_shards(shards, baseline);
  Trace& trace = merged.trace;
  copy_screenshots(merged, options.out);
  trace.code = merge_coverage(shards, options);
  const ShardEvidence& first = shards.front().evidence;
  if (trace.recording) store_recording(trace, first.oracle, {first.program, first.project_entries}, options);
  write_file(options.out / "trace.xml", trace_document(trace));
  write_file(options.out / "baseline.patch",
             trace.recording || trace.suite.model ? "" : patch_for(baseline, trace, options));
  publish(trace, options);
  return status_of(trace, options);
}

}  // namespace dart::commands
