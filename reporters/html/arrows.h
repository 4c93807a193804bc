#pragma once

#include <complex>
#include <string>

// The geometry of a graph's picture. Arrows are SVG paths between round nodes.
namespace dart {

// Multiplying turns and scales, which is all the geometry here.
using Point = std::complex<double>;

// From the centre of a circle to one of its nodes. The first is on the left, where a reader starts.
Point outward(std::size_t index, std::size_t count);

// It bends to one side, so that the arrow back does not hide it.
std::string arrow(Point from, Point to, double node_radius);
// The point on it that is `share` of the way along.
Point along_arrow(Point from, Point to, double share);

std::string loop(Point node, Point direction, double node_radius);

}  // namespace dart
