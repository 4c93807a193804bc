#pragma once

#include "platform/application/view.h"

// Which widget is at a point of the private screen. The view must read geometry.
namespace dart {

// The innermost one that takes input and whose geometry holds the point. Menus, tabs and rows have none.
const Widget* control_at(const View& view, const XConnection& x, Point point);

// Any that takes input. This asks the toolkit, which may scroll to a widget that it is asked about.
const Widget* widget_at(View& view, const XConnection& x, Point point);

// Within its window.
std::optional<Rectangle> geometry_of(const Widget& widget);

xcb_window_t window_at(const XConnection& x, Point point);

}  // namespace dart
