#include "reporters/html/page.h"

#include <algorithm>
#include <array>
#include <format>

#include "engine/support/names.h"
#include "engine/support/text.h"
#include "reporters/common/wording.h"

namespace dart {
namespace {

constexpr auto page_prefixes =
    std::to_array<std::string_view>({"causes-", "flow-", "tests-", "files-", "source-"});

constexpr auto sections = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"causes", "Causes"},
    {"changes", "GUI changes"},
    {"matrices", "Event coverage"},
    {"components", "Components and tests"},
    {"code", "Code coverage"},
    {"charts", "Charts"},
    {"unchecked", "Not checked"},
});

constexpr auto model_sections = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"causes", "Causes"},
    {"coverage", "Model coverage"},
    {"graph", "Graph"},
    {"tests", "Tests"},
    {"charts", "Charts"},
});

std::string url_encoded(std::string_view text) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._/";
  std::string encoded;
  for (const char byte : text) {
    if (plain.find(byte) == std::string_view::npos) {
      encoded += std::format("%{:02X}", static_cast<unsigned char>(byte));
    } else {
      encoded += byte;
    }
  }
  return encoded;
}

}  // namespace

std::string page_file(PageKind kind, std::size_t number, std::size_t part) {
  return std::format("report/{}{}{}.html", page_prefixes.at(static_cast<std::size_t>(kind)), number,
                     part == 1 ? "" : std::format("-{}", part));
}

void remove_numbered_pages(const std::filesystem::path& out) {
  for (const auto& entry : std::filesystem::directory_iterator(out / "report")) {
    const std::string stem = entry.path().stem();
    const auto is_numbered = [&](std::string_view prefix) {
      return stem.starts_with(prefix) &&
             stem.find_first_not_of("0123456789-", prefix.size()) == std::string::npos;
    };
    if (entry.path().extension() == ".html" && std::ranges::any_of(page_prefixes, is_numbered)) {
      std::filesystem::remove(entry);
    }
  }
}

std::string cell_text(std::string_view text) { return one_line(text, 160); }

std::string label_text(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return one_line(text);
  const std::size_t tail = first_bytes(text, text.size() - limit * 2 / 3).size();
  return one_line(first_bytes(text, limit / 3)) + "…" + one_line(text.substr(tail));
}

Page::Page(const Site& site, std::string_view file, std::string_view title)
    : Markup(site.report.out / file, Dialect::html),
      way_to_output_folder_(file == first_page_file ? "./" : "../") {
  const std::string application = cell_text(site.trace.application);
  open("html", {{"lang", "en"}}).open("head");
  childless("meta", {{"charset", "utf-8"}});
  childless("meta", {{"name", "viewport"}, {"content", "width=device-width, initial-scale=1"}});
  leaf("title", std::format("{} · {} · dart-ci", cell_text(title), application));
  childless("link", {{"rel", "stylesheet"}, {"href", href(stylesheet_file)}});
  close().open("body").open("nav");
  open("a", {{"class", "home"}, {"href", href(first_page_file)}})
      .leaf("b", "dart-ci")
      .text(" " + application)
      .close();
  using Sections = std::span<const std::pair<std::string_view, std::string_view>>;
  for (const auto& [anchor, heading] :
       site.trace.suite.model ? Sections(model_sections) : Sections(sections)) {
    if (site.is_plan && (anchor == "causes" || anchor == "charts")) continue;
    leaf("a", heading, {{"href", href(file == first_page_file ? "" : first_page_file, anchor)}});
  }
  close().open("main");
}

std::string Page::href(std::string_view file, std::string_view anchor) const {
  return std::format("{}{}{}{}", file.empty() ? "" : way_to_output_folder_, url_encoded(file),
                     anchor.empty() ? "" : "#", url_encoded(anchor));
}

Page& Page::section(std::string_view anchor, std::string_view heading, std::string_view explanation) {
  open("section", {{"id", anchor}}).leaf("h2", heading);
  return explanation.empty() ? *this : note(explanation);
}

Page& Page::table(std::initializer_list<std::string_view> headings, std::string_view classes) {
  open("table", {{"class", classes}}).open("tr");
  for (const std::string_view heading : headings) leaf("th", heading);
  close();
  return *this;
}

Page& Page::badge(std::string_view text, TestOutcome outcome) {
  leaf("span", text, {{"class", std::format("badge {}", name_of(outcome))}});
  return *this;
}

Page& Page::note(std::string_view text) {
  leaf("p", text, {{"class", "note"}});
  return *this;
}

Page& Page::note_left_out(std::size_t total, std::size_t shown, std::string_view where) {
  return total <= shown ? *this : note(std::format("And {} more, in {}.", with_commas(total - shown), where));
}

Page& Page::pager(PageKind kind, std::size_t number, std::size_t parts, std::size_t current) {
  if (parts < 2) return *this;
  open("p", {{"class", "pager"}}).leaf("span", "Page");
  for (std::size_t part = 1; part <= parts; ++part) {
    leaf("a", std::to_string(part),
         {{"href", href(page_file(kind, number, part))}, {"aria-current", part == current ? "page" : ""}});
  }
  close();
  return *this;
}

}  // namespace dart
