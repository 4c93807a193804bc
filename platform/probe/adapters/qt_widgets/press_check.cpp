#include "platform/probe/adapters/qt_widgets/press_check.h"

#include <QApplication>
#include <QPointer>
#include <QWidget>
#include <utility>

namespace dart::probe::qt {
namespace {

class PressFilter final : public QObject {
 public:
  PressFilter() { qApp->installEventFilter(this); }

  QPointer<QWidget> target;
  bool has_missed = false;

 private:
  // A widget that ignores a press passes it on, so a later receiver may still be the target.
  bool eventFilter(QObject* receiver, QEvent* event) override {
    if (event->type() != QEvent::MouseButtonPress || target.isNull() || !receiver->isWidgetType())
      return false;
    has_missed = receiver != target && !target->isAncestorOf(static_cast<QWidget*>(receiver));
    if (!has_missed) target.clear();
    return false;
  }
};

PressFilter& get_press_filter() {
  static auto* const filter = new PressFilter;
  return *filter;
}

}  // namespace

void expect_press_at(QWidget* widget) {
  // A press outside a popup only closes that.
  const QWidget* popup = QApplication::activePopupWidget();
  const bool is_certain = (popup == nullptr || popup == widget->window()) &&
                          !widget->testAttribute(Qt::WA_TransparentForMouseEvents);
  get_press_filter().target = is_certain ? widget : nullptr;
}

bool take_missed_press() {
  get_press_filter().target.clear();
  return std::exchange(get_press_filter().has_missed, false);
}

}  // namespace dart::probe::qt
