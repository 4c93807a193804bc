#include "reporters/html/code.h"

#include <format>

#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/text.h"
#include "reporters/common/totals.h"
#include "reporters/common/wording.h"
#include "reporters/html/charts.h"
#include "reporters/html/line_counts.h"

namespace dart {
namespace {

constexpr std::size_t files_on_first_page = 30;
constexpr std::uintmax_t largest_source = 2'000'000;

// Empty if it is too large or cannot be read, as in a job that only merges shards. The counts are still worth
// having.
std::string read_source(const std::filesystem::path& file) {
  std::error_code error;
  if (std::filesystem::file_size(file, error) > largest_source || error) return {};
  try {
    return read_file(file);
  } catch (const Error&) {
    return {};
  }
}

std::string covered_text(const FileCoverage& file) {
  return std::format("{} of {} lines ran ({}).", with_commas(file.covered), with_commas(file.lines),
                     percent_text(file.covered, file.lines));
}

void write_source(Page& page, std::string_view source, const SourceCounts& counts) {
  page.open("div", {{"class", "card source"}}).open("table");
  int number = 0;
  for (auto line : split(source, '\n')) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    const auto hits = counts.hits.find(++number);
    const bool is_statement = hits != counts.hits.end();
    page.open("tr", {{"class", !is_statement ? "" : hits->second > 0 ? "passed" : "failed"}});
    page.leaf("td", std::to_string(number)).leaf("td", is_statement ? with_commas(hits->second) : "");
    page.leaf("td", line).close();
  }
  page.close(2);
}

void write_file_table(Page& page, const CodeCoverage& files, const FileCoverage& total,
                      const SourcePages& sources) {
  page.open("table", {{"class", "numbers totalled"}}).open("tr").leaf("th", "File").leaf("th", "Lines");
  for (const auto& [length, covered] : total.covered_by_length)
    page.leaf("th", std::format("Length {}", length));
  page.leaf("th", "All tests").leaf("th", "").close();
  const auto write_row = [&](const FileCoverage& file) {
    const auto source = sources.find(file.path);
    page.open("tr").open("td");
    page.leaf("a", cell_text(file.path),
              {{"href", source == sources.end() ? "" : page.href(source->second)}});
    page.close().leaf("td", with_commas(file.lines));
    for (const auto& [length, covered] : total.covered_by_length) {
      page.leaf("td", percent_text(covered_up_to(file, length), file.lines));
    }
    page.leaf("td", percent_text(file.covered, file.lines)).open("td");
    write_bar(page, file.covered, file.lines, "passed");
    page.close(2);
  };
  for (const FileCoverage& file : files) write_row(file);
  write_row(total);
  page.close();
}

}  // namespace

SourcePages write_code_pages(const Site& site) {
  const CodeCoverage& code = site.report.code;
  const auto counts = read_line_counts(site.report.out / "coverage.info", code);
  SourcePages sources;
  for (const FileCoverage& file : code) {
    const auto found = counts.find(file.path);
    const std::string source = found == counts.end() ? "" : read_source(found->second.source);
    if (source.empty()) continue;
    const std::string name = page_file(PageKind::source, sources.size() + 1);
    sources[file.path] = name;
    Page page(site, name, file.path);
    page.leaf("h1", cell_text(file.path));
    page.note(covered_text(file));
    write_source(page, source, found->second);
    page.finish();
  }
  if (code.size() > files_on_first_page) {
    Page page(site, page_file(PageKind::files, 1), "Code coverage");
    page.leaf("h1", "Code coverage");
    write_file_table(page, code, total_of(code), sources);
    page.finish();
  }
  return sources;
}

void write_code_coverage(Page& page, const Site& site, const SourcePages& sources) {
  const CodeCoverage& code = site.report.code;
  page.section("code", "Code coverage");
  if (code.empty()) {
    page.note("None was measured. To have it, build the application with --coverage.").close();
    return;
  }
  const FileCoverage total = total_of(code);
  page.note(covered_text(total) + " The column of a length counts the tests up to that length.");
  write_file_table(page, largest_files(code, files_on_first_page), total, sources);
  if (code.size() > files_on_first_page) {
    page.open("p")
        .leaf("a", "All " + counted(code.size(), "file"),
              {{"href", page.href(page_file(PageKind::files, 1))}})
        .close();
  }
  page.close();
}

}  // namespace dart
