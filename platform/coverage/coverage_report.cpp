#include "platform/coverage/coverage_report.h"

#include "engine/support/error.h"
#include "platform/coverage/build_tree.h"
#include "platform/coverage/report_files.h"
#include "platform/coverage/source_selection.h"
#include "platform/coverage/tally.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

using CopiesByIdent = std::map<std::uint32_t, std::vector<CountedFunction>>;

// An object file that is linked into two modules may have different functions in each, but has one notes
// file.
struct Compilation {
  CountedObject object;
  CopiesByIdent copies;
};

std::vector<Compilation> compilations_of(const CounterMap& counters) {
  std::map<std::pair<fs::path, std::uint32_t>, Compilation> by_notes;
  for (const CountedObject& object : counters.objects()) {
    Compilation& compilation = by_notes[{object.notes, object.stamp}];
    compilation.object = object;
    for (const CountedFunction& copy : object.functions)
      compilation.copies[copy.layout.ident].push_back(copy);
  }
  std::vector<Compilation> compilations;
  for (auto& entry : by_notes) compilations.push_back(std::move(entry.second));
  return compilations;
}

std::vector<ObjectCoverage> count_objects(const CounterMap& counters, const CoverageSettings& settings,
                                          Tally& tally) {
  BuildTree build(settings.build);
  SourceSelection selection(settings, build);
  std::vector<ObjectCoverage> objects;
  const auto add = [&](Notes notes, CopiesByIdent copies) {
    selection.trim(notes);
    if (notes.functions.empty()) return;
    ObjectCoverage& object = objects.emplace_back();
    for (FunctionNotes& function : notes.functions) {
      ArcCounts counts = tally.add(function, copies[function.layout.ident]);
      object.push_back({std::move(function), std::move(counts)});
    }
  };

  for (Compilation& loaded : compilations_of(counters))
    add(build.notes_of(loaded.object), std::move(loaded.copies));
  if (objects.empty()) {
    throw Error(
        "the application has coverage counters, but none of its source files was found{}: they must be where "
        "they were compiled, or have moved together with coverage.build",
        settings.sources.empty() ? "" : " inside coverage.sources");
  }
  for (const fs::path& file : build.other_notes_files()) add(read_notes(file), {});
  return objects;
}

}  // namespace

CodeCoverage write_coverage(const CounterMap& counters,
                            const std::map<int, CodeCounts>& counts_by_test_length,
                            const CoverageSettings& settings, const fs::path& out) {
  counters.throw_if_unreadable();
  if (counters.empty()) return {};
  const CoverageSettings resolved = with_canonical_paths(settings);
  Tally tally(counts_by_test_length);
  const std::vector<ObjectCoverage> objects = count_objects(counters, resolved, tally);
  if (settings.is_shard) write_counts_file(out / shard_counts_file, objects);
  return tally.table(write_report_files(objects, resolved.project, out), resolved.project);
}

}  // namespace dart
