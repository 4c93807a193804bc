#include "reporters/html/unchecked.h"

#include "engine/support/text.h"
#include "reporters/common/lists.h"
#include "reporters/html/causes.h"

namespace dart {
namespace {

// A table that opens under its count. `write_cells` fills one row.
template <typename Item, typename WriteCells>
void write_list(Page& page, const std::vector<Item>& items, std::string_view noun,
                std::initializer_list<std::string_view> headings, std::string_view whole_list,
                WriteCells write_cells) {
  constexpr std::size_t short_list = 10;
  page.open("details",
            {{"class", "card"}, {"open", !items.empty() && items.size() <= short_list ? "open" : ""}});
  page.leaf("summary", counted(items.size(), noun));
  if (!items.empty()) {
    page.table(headings);
    for (const Item& item : first_of(items, rows_per_list)) {
      page.open("tr");
      write_cells(item);
      page.close();
    }
    page.close();
  }
  page.note_left_out(items.size(), rows_per_list, whole_list).close();
}

}  // namespace

void write_unchecked(Page& page, const Site& site) {
  const Trace& trace = site.trace;
  page.section("unchecked", "Not checked", "A passing run says nothing about these.");

  std::vector<const Finding*> known;
  for (const Finding& finding : trace.findings) {
    if (finding.standing == Finding::Standing::known) known.push_back(&finding);
  }
  write_list(page, known, "known failure", {"Finding", "What happens", "Tests"}, "junit.xml",
             [&](const Finding* finding) {
               page.open("td");
               write_cause_link(page, site, *finding);
               page.close().leaf("td", cell_text(finding->headline)).leaf("td", with_commas(finding->tests));
             });

  write_list(page, trace.masks, "mask", {"What varies from run to run"}, "trace.xml",
             [&](const Mask& mask) { page.open("td").leaf("code", cell_text(describe(mask))).close(); });

  const std::vector<std::pair<Event, std::string>> untested(trace.gui.untested.begin(),
                                                            trace.gui.untested.end());
  write_list(page, untested, "untested event", {"Event", "Reason"}, "events.xml", [&](const auto& entry) {
    page.open("td").leaf("code", site.describe(entry.first)).close().leaf("td", cell_text(entry.second));
  });
  page.close();
}

}  // namespace dart
