#include <QQuickRenderControl>
#include <QQuickWindow>
#include <utility>

#include "platform/probe/adapters/qt_quick/items.h"
#include "platform/probe/adapters/qt_quick/press_check.h"
#include "platform/probe/adapters/qt_quick/target.h"

namespace dart::probe::quick {
namespace {

bool scroll_by(QQuickItem* flickable, const char* position, double middle, double size) {
  if (middle >= 0 && middle < size) return false;
  const double before = flickable->property(position).toDouble();
  flickable->setProperty(position, before + middle - size / 2);
  QMetaObject::invokeMethod(flickable, "returnToBounds");
  return flickable->property(position).toDouble() != before;
}

bool scroll_to(QQuickItem* flickable, const QQuickItem* item) {
  // An editor may be far larger than what shows it.
  const QRectF box = item->mapRectToItem(flickable, QRectF({}, item->size()));
  const QRectF view({}, flickable->size());
  if (box.intersects(view) && (box.width() > view.width() || box.height() > view.height())) return false;
  const bool across = scroll_by(flickable, "contentX", box.center().x(), view.width());
  return scroll_by(flickable, "contentY", box.center().y(), view.height()) || across;
}

QRectF in_scene(const QQuickItem* item) { return item->mapRectToScene(QRectF({}, item->size())); }

}  // namespace

protocol::Place locate(const Target& target) {
  QQuickItem* item = target.item;
  if (item != nullptr && item->inherits("QQuickTableView") && target.row >= 0) {
    QQuickItem* table = std::exchange(item, cell_of(item, target.row));
    // It makes the cells that come into sight, and guesses the height of the rest.
    const double height = table->property("contentHeight").toDouble() / std::max(number_of(table, "rows"), 1);
    const double middle = (target.row + 0.5) * height - table->property("contentY").toDouble();
    if (item == nullptr) return {.moving = scroll_by(table, "contentY", middle, table->height())};
  } else if (item != nullptr && target.row >= 0) {
    constexpr int contain = 4;  // ListView.Contain
    QMetaObject::invokeMethod(item, "positionViewAtIndex", Q_ARG(int, target.row), Q_ARG(int, contain));
    item = call<QQuickItem*>(item, "itemAtIndex", target.row);
  }
  // The middle of an editable combo box is its text field.
  if (item != nullptr && item->inherits("QQuickComboBox") && flag_of(item, "editable"))
    item = item_of(item, "indicator");
  if (item == nullptr || item->window() == nullptr || !item->isVisible()) return {};
  QRectF visible = in_scene(item) & QRectF({}, item->window()->size());
  for (QQuickItem* outer = item->parentItem(); outer != nullptr; outer = outer->parentItem()) {
    if (outer->inherits("QQuickFlickable") && scroll_to(outer, item)) return {.moving = true};
    if (outer->clip()) visible &= in_scene(outer);
  }
  // A scene inside a widget has no window of its own.
  QPoint offset;
  const QWindow* host = QQuickRenderControl::renderWindowFor(item->window(), &offset);
  const QRect box = visible.toRect().translated(offset);
  if (box.isEmpty()) return {};
  expect_press_at(item);
  const auto window = static_cast<std::uint32_t>((host != nullptr ? host : item->window())->winId());
  return protocol::Place{window, box.x(), box.y(), box.width(), box.height(), false, true}.scale_by(
      item->window()->effectiveDevicePixelRatio());
}

}  // namespace dart::probe::quick
