#include "platform/probe/adapters/qt_quick/press_check.h"

#include <QPointer>
#include <QQuickItem>
#include <QQuickWindow>
#include <utility>

namespace dart::probe::quick {
namespace {

constinit bool has_missed_press = false;

// The item that accepted a press holds the mouse until the release.
class ReleaseFilter final : public QObject {
 public:
  QPointer<QQuickItem> target;

 private:
  bool eventFilter(QObject* window, QEvent* event) override {
    if (event->type() != QEvent::MouseButtonRelease || target.isNull() || target->window() != window)
      return false;
    const QQuickItem* receiver = target->window()->mouseGrabberItem();
    // Any other item may be meant to lie under the area that takes its input.
    has_missed_press = receiver != nullptr && target->inherits("QQuickAbstractButton") &&
                       receiver != target && !target->isAncestorOf(receiver) &&
                       !receiver->isAncestorOf(target);
    target.clear();
    return false;
  }
};

ReleaseFilter& get_release_filter() {
  static auto* const filter = new ReleaseFilter;
  return *filter;
}

}  // namespace

void expect_press_at(QQuickItem* item) {
  item->window()->installEventFilter(&get_release_filter());
  get_release_filter().target = item;
}

bool take_missed_press() {
  get_release_filter().target.clear();
  return std::exchange(has_missed_press, false);
}

}  // namespace dart::probe::quick
