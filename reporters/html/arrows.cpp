#include "reporters/html/arrows.h"

#include <format>
#include <numbers>

namespace dart {
namespace {

std::string svg_text(Point point) { return std::format("{:.1f} {:.1f}", point.real(), point.imag()); }
Point unit(Point vector) { return vector / std::abs(vector); }
Point turned(Point vector, double radians) { return vector * std::polar(1.0, radians); }
Point bend_between(Point from, Point to) { return (from + to) / 2.0 + (to - from) * Point(0, 0.08); }

std::string arrowhead(Point tip, Point from) {
  const Point back = 8.0 * unit(from - tip);
  return std::format("M{}L{}L{}", svg_text(tip + turned(back, 0.4)), svg_text(tip),
                     svg_text(tip + turned(back, -0.4)));
}

}  // namespace

Point outward(std::size_t index, std::size_t count) {
  return turned(-1, 2 * std::numbers::pi * static_cast<double>(index) / static_cast<double>(count));
}

std::string arrow(Point from, Point to, double node_radius) {
  const Point bend = bend_between(from, to);
  const Point start = from + unit(bend - from) * node_radius;
  const Point tip = to + unit(bend - to) * (node_radius + 2);
  return std::format("M{}Q{} {}{}", svg_text(start), svg_text(bend), svg_text(tip), arrowhead(tip, bend));
}

Point along_arrow(Point from, Point to, double share) {
  return from * ((1 - share) * (1 - share)) + bend_between(from, to) * (2 * share * (1 - share)) +
         to * (share * share);
}

std::string loop(Point node, Point direction, double node_radius) {
  const double reach = node_radius * 3.47;
  const Point leaving = turned(direction, -0.55);
  const Point returning = turned(direction, 0.55);
  const Point tip = node + returning * (node_radius + 2);
  return std::format("M{}C{} {} {}{}", svg_text(node + leaving * node_radius),
                     svg_text(node + leaving * reach), svg_text(node + returning * reach), svg_text(tip),
                     arrowhead(tip, tip + returning));
}

}  // namespace dart
