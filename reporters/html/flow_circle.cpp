#include "reporters/html/flow_circle.h"

#include <cmath>

#include "engine/support/names.h"
#include "reporters/html/arrows.h"

namespace dart {
namespace {

constexpr int width = 1040;
constexpr int height = 440;
constexpr Point centre(width / 2.0, height / 2.0);
constexpr double circle_radius = 150;
constexpr int node_radius = 15;
constexpr double label_distance = 52;

void write_node(Page& page, const Site& site, Event event, std::size_t number, Point direction) {
  const Point node = centre + direction * circle_radius;
  const Point label = node + direction * label_distance;
  const auto x = [](Point point) { return Attribute("x", std::lround(point.real())); };
  const auto baseline = [](Point point) { return Attribute("y", std::lround(point.imag()) + 4); };
  const std::string_view anchor = std::abs(direction.real()) < 0.1 ? "middle"
                                  : direction.real() < 0           ? "end"
                                                                   : "start";
  page.open("g", {{"class", name_of(site.result_of(event).worst)}}).leaf("title", site.describe(event));
  page.childless("circle",
                 {{"cx", std::lround(node.real())}, {"cy", std::lround(node.imag())}, {"r", node_radius}});
  page.leaf("text", std::to_string(number),
            {{"class", "name"}, x(node), baseline(node), {"text-anchor", "middle"}});
  page.leaf("text", label_text(site.describe(event)), {x(label), baseline(label), {"text-anchor", anchor}});
  page.close();
}

}  // namespace

void write_flow_circle(Page& page, const Site& site, const FlowGraph& graph) {
  const std::size_t count = graph.events.size();
  const auto node = [&](std::size_t index) { return centre + outward(index, count) * circle_radius; };
  page.open("svg", {{"class", "circle"}, {"width", width}, {"height", height}});
  for (std::size_t from = 0; from < count; ++from) {
    for (std::size_t to = 0; to < count; ++to) {
      if (const auto outcome = graph.edge(from, to)) {
        page.childless("path", {{"class", name_of(*outcome)},
                                {"d", from == to ? loop(node(from), outward(from, count), node_radius)
                                                 : arrow(node(from), node(to), node_radius)}});
      }
    }
  }
  for (std::size_t index = 0; index < count; ++index) {
    write_node(page, site, graph.events[index], index + 1, outward(index, count));
  }
  page.close();
}

}  // namespace dart
