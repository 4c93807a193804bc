#include "reporters/html/flow_grid.h"

#include <algorithm>
#include <array>
#include <format>
#include <iterator>

#include "engine/support/names.h"

namespace dart {
namespace {

constexpr int left = 330;
constexpr int top = 20;
constexpr int fitting_side = 740;
constexpr int line_height = 13;
constexpr int number_width = 22;
constexpr int most_rings = 100;

class FlowGrid {
 public:
  FlowGrid(Page& page, const Site& site, const FlowGraph& graph)
      : page_(page),
        site_(site),
        graph_(graph),
        count_(static_cast<int>(graph.events.size())),
        cell_(std::clamp(fitting_side / count_, 2, number_width)),
        side_(count_ * cell_) {}

  void write() {
    page_.open(
        "svg",
        {{"class", "grid"}, {"width", left + side_ + line_height}, {"height", top + side_ + line_height}});
    write_cells();
    if (cell_ >= line_height / 2) write_lines();
    if (cell_ < line_height) write_rings();
    write_labels();
    page_.close();
  }

 private:
  [[nodiscard]] int x_of(int column) const { return left + column * cell_; }
  [[nodiscard]] int y_of(int row) const { return top + row * cell_; }

  // One path for each outcome, with one rectangle for each run of like cells: there can be 100,000s of them.
  void write_cells() {
    std::array<std::string, outcome_names.size()> paths;
    for (int row = 0; row < count_; ++row) {
      for (int start = 0, end = 0; start < count_; start = end) {
        const auto outcome = graph_.edge(row, start);
        while (end < count_ && graph_.edge(row, end) == outcome) ++end;
        if (!outcome) continue;
        std::format_to(std::back_inserter(paths.at(static_cast<std::size_t>(*outcome))), "M{} {}H{}v{}H{}z",
                       x_of(start), y_of(row), x_of(end), cell_, x_of(start));
      }
    }
    for (std::size_t outcome = 0; outcome < paths.size(); ++outcome) {
      if (!paths.at(outcome).empty())
        page_.childless("path", {{"class", outcome_names.at(outcome)}, {"d", paths.at(outcome)}});
    }
  }

  void write_lines() {
    std::string lines;
    for (int index = 0; index <= count_; ++index) {
      lines += std::format("M{} {}v{}M{} {}h{}", x_of(index), top, side_, left, y_of(index), side_);
    }
    page_.childless("path", {{"class", "lines"}, {"d", lines}});
  }

  // A failure in a cell of a few pixels would be missed.
  void write_rings() {
    int rings = 0;
    for (int row = 0; row < count_; ++row) {
      for (int column = 0; column < count_; ++column) {
        const auto outcome = graph_.edge(row, column);
        if (outcome <= TestOutcome::recorded || ++rings > most_rings) continue;
        page_.open("circle", {{"class", name_of(*outcome)},
                              {"cx", x_of(column) + cell_ / 2},
                              {"cy", y_of(row) + cell_ / 2},
                              {"r", cell_ / 2 + 5}});
        page_
            .leaf("title", site_.describe(graph_.events[row]) + " > " + site_.describe(graph_.events[column]))
            .close();
      }
    }
  }

  // As many as fit. Every row names its event when it is pointed at.
  void write_labels() {
    const int rows_per_label = (line_height + cell_ - 1) / cell_;
    const int columns_per_label = cell_ == number_width ? 1 : cell_ > 5 ? 5 : 20;
    for (int index = 0; index < count_; ++index) {
      const std::string& event = site_.describe(graph_.events[index]);
      const std::string number = std::to_string(index + 1);
      if (index % rows_per_label == 0) {
        page_.leaf("text", label_text(event) + " · " + number,
                   {{"x", left - 8}, {"y", y_of(index) + cell_ / 2 + 4}, {"text-anchor", "end"}});
      }
      if ((index + 1) % columns_per_label == 0) {
        page_.leaf("text", number,
                   {{"x", x_of(index) + cell_ / 2}, {"y", top - 7}, {"text-anchor", "middle"}});
      }
      page_.open("rect", {{"y", y_of(index)}, {"width", left}, {"height", cell_}})
          .leaf("title", event)
          .close();
    }
  }

  Page& page_;
  const Site& site_;
  const FlowGraph& graph_;
  int count_;
  int cell_;  // pixels
  int side_;
};

}  // namespace

void write_flow_grid(Page& page, const Site& site, const FlowGraph& graph) {
  FlowGrid(page, site, graph).write();
}

}  // namespace dart
