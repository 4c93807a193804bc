#include "platform/coverage/notes.h"

#include <stdexcept>

#include "engine/support/error.h"
#include "engine/support/files.h"
#include "platform/coverage/gcov_stream.h"

namespace dart {
namespace {

FunctionNotes read_function(GcovReader& record) {
  return {.layout = {.ident = record.word(), .line_checksum = record.word(), .graph_checksum = record.word()},
          .name = std::string(record.text()),
          .artificial = record.word() != 0,
          .file = std::string(record.text()),
          .extent = {record.word(), record.word(), record.word(), record.done() ? 0 : record.word()}};
}

std::uint32_t read_block(GcovReader& record, const FunctionNotes& function) {
  const std::uint32_t block = record.word();
  if (block >= function.blocks) throw std::out_of_range("block");
  return block;
}

void read_arcs(GcovReader& record, FunctionNotes& function) {
  const std::uint32_t from = read_block(record, function);
  while (!record.done()) {
    function.arcs.push_back({from, read_block(record, function), record.word()});
    if (function.arcs.back().has_counter()) ++function.layout.counters;
  }
}

// A zero introduces the name of the file that the next lines are in. An empty name ends the record.
void read_lines(GcovReader& record, FunctionNotes& function) {
  const std::uint32_t block = read_block(record, function);
  while (!record.done()) {
    if (const std::uint32_t line = record.word()) {
      function.lines.at(function.lines.size() - 1).lines.push_back(line);
    } else if (const std::string_view file = record.text(); !file.empty()) {
      function.lines.push_back({block, std::string(file)});
    }
  }
}

Notes read_content(GcovReader reader, wire::GcovVersion version) {
  Notes notes{.stamp = reader.word()};
  if (version.has_object_checksum()) reader.word();
  notes.directory = reader.text();
  reader.word();  // whether unexecuted blocks are marked
  while (!reader.done()) {
    auto [tag, record] = reader.record();
    if (tag == GcovTag::function) notes.functions.push_back(read_function(record));
    FunctionNotes& function = notes.functions.at(notes.functions.size() - 1);
    if (tag == GcovTag::blocks) function.blocks = record.word();
    if (tag == GcovTag::arcs) read_arcs(record, function);
    if (tag == GcovTag::lines) read_lines(record, function);
  }
  return notes;
}

}  // namespace

Notes read_notes(const std::filesystem::path& file) {
  Notes notes = parse_notes(read_file(file), file);
  notes.written = last_write_time(file);
  return notes;
}

Notes parse_notes(std::string_view bytes, const std::filesystem::path& file) try {
  GcovReader start(bytes, {});
  const auto kind = static_cast<GcovTag>(start.word());
  const wire::GcovVersion version{start.word()};
  if (kind != GcovTag::notes_file || !version.is_known()) {
    throw Error("{} is not a coverage notes file of GCC {} to {}: delete it, and build with one of those",
                file.string(), wire::GcovVersion::oldest_known, wire::GcovVersion::newest_known);
  }
  return read_content(GcovReader(bytes.substr(2 * sizeof(std::uint32_t)), version), version);
} catch (const std::out_of_range&) {
  throw Error("{} is cut short or damaged: compile its source file again", file.string());
}

}  // namespace dart
