#include "platform/coverage/object_coverage.h"

#include "engine/support/error.h"
#include "engine/support/files.h"
#include "platform/coverage/gcov_input.h"
#include "platform/probe/wire.h"

namespace dart {

// For each object: its notes in the format of a .gcno file, then the count of each arc.
void write_counts_file(const std::filesystem::path& file, const std::vector<ObjectCoverage>& objects) {
  constexpr auto version = wire::GcovVersion::of_release(wire::GcovVersion::newest_known, 1);
  wire::Writer writer;
  for (const ObjectCoverage& object : objects) {
    writer.put(GcovInput(object, version).get_notes());
    for (const FunctionCoverage& function : object) {
      for (const std::int64_t count : function.counts) writer.put(count);
    }
  }
  write_file(file, writer.bytes());
}

std::vector<ObjectCoverage> read_counts_file(const std::filesystem::path& file) {
  const std::string bytes = read_file(file);
  std::vector<ObjectCoverage> objects;
  try {
    for (wire::Reader reader(bytes); !reader.done();) {
      ObjectCoverage& object = objects.emplace_back();
      for (FunctionNotes& notes : parse_notes(reader.text(), file).functions) {
        ArcCounts counts(notes.arcs.size());
        for (std::int64_t& count : counts) count = reader.get<std::int64_t>();
        object.push_back({std::move(notes), std::move(counts)});
      }
    }
  } catch (const std::runtime_error&) {
    throw Error("{} is truncated or corrupt: run that shard again", file.string());
  }
  return objects;
}

}  // namespace dart
