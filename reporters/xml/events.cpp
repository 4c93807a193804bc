#include "reporters/xml/events.h"

#include "engine/support/names.h"
#include "reporters/common/markup.h"
#include "reporters/common/outcome.h"

namespace dart {
namespace {

void write_matrices(Markup& xml, const std::vector<MatrixRow>& matrix) {
  xml.open("matrices");
  for (const MatrixRow& row : matrix) {
    xml.open("component", {{"name", row.component}});
    int length = 0;
    for (const MatrixCell& cell : row.cells) {
      xml.childless(
          "sequences",
          {{"length", ++length}, {"exist", cell.exist}, {"asked", cell.asked}, {"covered", cell.covered}});
    }
    xml.close();
  }
  xml.close();
}

}  // namespace

void write_events(const Report& report) {
  const GuiModel& gui = report.trace.gui;
  Markup xml(report.out / "events.xml", Markup::Dialect::xml);
  xml.open("event-coverage", {{"version", 1}, {"application", report.trace.application}});
  write_matrices(xml, report.matrix);

  auto results = event_results(report);
  xml.open("events");
  for (const auto& [event, known] : gui.events) {
    xml.childless("event", {{"id", event.id()},
                            {"label", known.label},
                            {"component", known.component},
                            {"class", name_of(known.kind)},
                            {"performed", results[event].performed}});
  }
  xml.close().open("untested");
  for (const auto& [event, reason] : gui.untested)
    xml.childless("event", {{"id", event.id()}, {"reason", reason}});
  xml.finish();
}

}  // namespace dart
