#include "platform/coverage/gcov_input.h"

#include "engine/support/files.h"

namespace dart {
namespace {

// It only has to be the same in both files.
constexpr std::uint32_t stamp = 1;

void write_arcs(GcovWriter& notes, const std::vector<Arc>& arcs) {
  for (auto arc = arcs.begin(); arc != arcs.end();) {
    const std::uint32_t block = arc->from;
    GcovWriter record = notes.content().word(block);
    for (; arc != arcs.end() && arc->from == block; ++arc) record.word(arc->to).word(arc->flags);
    notes.record(GcovTag::arcs, record);
  }
}

void write_lines(GcovWriter& notes, const BlockLines& lines) {
  GcovWriter record = notes.content().word(lines.block).word(0).text(lines.file);
  for (const std::uint32_t line : lines.lines) record.word(line);
  notes.record(GcovTag::lines, record.word(0).word(0));
}

}  // namespace

GcovInput::GcovInput(const ObjectCoverage& object, wire::GcovVersion version)
    : notes_(version), data_(version) {
  constexpr std::uint32_t marks_unexecuted_blocks = 1;
  notes_.header(GcovTag::notes_file, stamp).text("/").word(marks_unexecuted_blocks);
  constexpr std::uint32_t runs = 1;
  data_.header(GcovTag::data_file, stamp).record(GcovTag::summary, data_.content().word(runs).word(0));
  for (const FunctionCoverage& function : object) add(function.notes, function.counts);
}

void GcovInput::add(const FunctionNotes& function, const ArcCounts& counts) {
  const wire::FunctionLayout& layout = function.layout;
  GcovWriter heading =
      data_.content().word(layout.ident).word(layout.line_checksum).word(layout.graph_checksum);
  GcovWriter counters = data_.content();
  for (std::size_t arc = 0; arc < counts.size(); ++arc) {
    if (function.arcs[arc].has_counter()) counters.counter(counts[arc]);
  }
  data_.record(GcovTag::function, heading).record(GcovTag::arc_counters, counters);

  heading.text(function.name).word(function.artificial ? 1 : 0).text(function.file);
  for (const std::uint32_t number : function.extent) heading.word(number);
  notes_.record(GcovTag::function, heading).record(GcovTag::blocks, notes_.content().word(function.blocks));
  write_arcs(notes_, function.arcs);
  for (const BlockLines& lines : function.lines) write_lines(notes_, lines);
}

void GcovInput::write(const std::filesystem::path& stem) const {
  write_file(stem.string() + ".gcno", notes_.bytes());
  write_file(stem.string() + ".gcda", data_.bytes());
}

}  // namespace dart
