#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>

#include "reporters/common/markup.h"
#include "reporters/html/site.h"

namespace dart {

// Files are named relative to the output folder.
inline constexpr std::string_view first_page_file = "index.html";
inline constexpr std::string_view stylesheet_file = "report/style.css";

enum class PageKind { causes, flow, tests, files, source };

// `report/tests-3-2.html`.
std::string page_file(PageKind kind, std::size_t number, std::size_t part = 1);

// Those of an earlier run. Anything else in their folder stays.
void remove_numbered_pages(const std::filesystem::path& out);

// The rows of one table on the first page.
inline constexpr std::size_t rows_per_list = 100;

// On one line, and short enough for a table.
std::string cell_text(std::string_view text);

// Short enough for a picture. It loses its middle, since the end of a path is what tells it from others.
std::string label_text(std::string_view text, std::size_t limit = 40);

// An HTML file with the head and navigation that all have, open at its `main` element.
class Page : public Markup {
 public:
  Page(const Site& site, std::string_view file, std::string_view title);

  // The address, from this page, of a file in the output folder.
  [[nodiscard]] std::string href(std::string_view file, std::string_view anchor = {}) const;

  // These open an element, which the caller closes.
  Page& section(std::string_view anchor, std::string_view heading, std::string_view explanation = {});
  Page& table(std::initializer_list<std::string_view> headings, std::string_view classes = {});

  Page& badge(std::string_view text, TestOutcome outcome);
  Page& note(std::string_view text);
  // Says how many of a list were left out, if any, and where they are.
  Page& note_left_out(std::size_t total, std::size_t shown, std::string_view where);
  // Links to each part of a page that is split.
  Page& pager(PageKind kind, std::size_t number, std::size_t parts, std::size_t current);

 private:
  std::string_view way_to_output_folder_;
};

}  // namespace dart
