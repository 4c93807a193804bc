#include "reporters/html/causes.h"

#include "reporters/common/finding_text.h"
#include "reporters/common/lists.h"
#include "reporters/html/cause_card.h"

namespace dart {
namespace {

constexpr std::size_t causes_on_first_page = 6;
constexpr std::size_t causes_per_page = 25;
constexpr std::size_t most_pages = 20;
constexpr std::size_t most_causes = causes_on_first_page + most_pages * causes_per_page;

// For a cause that is not on the first page.
std::size_t part_of(std::size_t index) { return (index - causes_on_first_page) / causes_per_page + 1; }

std::size_t part_count(const Trace& trace) {
  const std::size_t shown = std::min(trace.findings.size(), most_causes);
  return shown <= causes_on_first_page ? 0 : part_of(shown - 1);
}

void write_other_causes(Page& page, const Site& site) {
  page.leaf("h3", "Other causes");
  page.table({"Kind", "Finding", "What happened"});
  const auto listed = first_of(site.trace.findings, causes_on_first_page + rows_per_list);
  for (const Finding& finding : listed.subspan(causes_on_first_page)) {
    page.open("tr").open("td");
    page.badge(finding_label(finding), outcome_of(site.report, finding)).close().open("td");
    write_cause_link(page, site, finding);
    page.close().leaf("td", cell_text(finding.headline)).close();
  }
  page.close();
  page.note_left_out(site.trace.findings.size(), listed.size(), "the pages below");
  page.pager(PageKind::causes, 1, part_count(site.trace), 0);
}

}  // namespace

void write_causes(Page& page, const Site& site) {
  const auto& findings = site.trace.findings;
  page.section("causes", "Causes", findings.empty() ? "Nothing crashed, hung or differed." : "");
  for (const Finding& finding : first_of(findings, causes_on_first_page))
    write_cause_card(page, site, finding);
  if (findings.size() > causes_on_first_page) write_other_causes(page, site);
  page.close();
}

void write_cause_pages(const Site& site) {
  const auto& findings = site.trace.findings;
  const std::size_t parts = part_count(site.trace);
  for (std::size_t part = 1; part <= parts; ++part) {
    Page page(site, page_file(PageKind::causes, 1, part), "Other causes");
    page.leaf("h1", "Other causes");
    page.pager(PageKind::causes, 1, parts, part);
    const std::size_t first = causes_on_first_page + (part - 1) * causes_per_page;
    for (const Finding& finding : first_of(findings, first + causes_per_page).subspan(first)) {
      write_cause_card(page, site, finding);
    }
    if (part == parts) page.note_left_out(findings.size(), most_causes, "junit.xml");
    page.finish();
  }
}

void write_cause_link(Page& page, const Site& site, const Finding& finding) {
  const auto index = static_cast<std::size_t>(&finding - site.trace.findings.data());
  if (index >= most_causes) {
    page.leaf("code", finding.id);
    return;
  }
  const std::string file = index < causes_on_first_page ? std::string(first_page_file)
                                                        : page_file(PageKind::causes, 1, part_of(index));
  page.open("a", {{"href", page.href(file, finding.id)}}).leaf("code", finding.id).close();
}

}  // namespace dart
