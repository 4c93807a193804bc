#include "platform/probe/adapters/qt_widgets/painting.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QGraphicsView>
#include <cstring>

#include <QGraphicsEffect>
#include <QStyle>
#include <algorithm>
#include "platform/probe/modules.h"

namespace dart::probe::qt {
namespace {

struct Painter : QWidget {
  // In the Itanium ABI, a pointer to a virtual function is one more than its offset in the class's table.
  static const void* function_of(const QWidget* widget) {
    const auto member = &Painter::paintEvent;
    std::uintptr_t offset = 0;
    std::memcpy(&offset, &member, sizeof offset);
    return (*reinterpret_cast<const void* const* const*>(widget))[offset / sizeof(void*)];
  }
};

bool is_own_class(const QObject* object) {
  return object != nullptr && !library_of(*reinterpret_cast<const void* const*>(object)).starts_with("libQt");
}

bool has_own_delegate(const QAbstractItemView* view) {
  const QAbstractItemModel* model = view->model();
  if (is_own_class(view->itemDelegate()) || is_own_class(model)) return true;
  if (model == nullptr) return false;
  constexpr int max_sections = 64;
  const int section_count =
      std::max(model->columnCount(view->rootIndex()), model->rowCount(view->rootIndex()));
  for (int index = 0; index < std::min(section_count, max_sections); ++index) {
    if (is_own_class(view->itemDelegateForColumn(index)) || is_own_class(view->itemDelegateForRow(index)))
      return true;
  }
  return false;
}

bool runs_own_code(const QWidget* widget) {
  static auto* const has_event_filter =
      reinterpret_cast<bool (*)(const void*)>(dlsym(RTLD_DEFAULT, "dart_ci_has_event_filter"));
  if (has_event_filter(static_cast<const QObject*>(widget))) return true;
  // A scroll area paints on its viewport.
  const auto* area = qobject_cast<const QAbstractScrollArea*>(widget->parent());
  if (area != nullptr && area->viewport() == widget) widget = area;
  if (!library_of(Painter::function_of(widget)).starts_with("libQt")) return true;
  if (is_own_class(widget->style()) || is_own_class(widget->graphicsEffect())) return true;
  if (area != widget) return false;
  // A view's paintEvent calls virtual functions, such as drawRow and paintSection.
  const auto* view = qobject_cast<const QAbstractItemView*>(area);
  return view != nullptr ? is_own_class(view) || has_own_delegate(view)
                         : qobject_cast<const QGraphicsView*>(area) != nullptr;
}

class PaintFilter final : public QObject {
  bool eventFilter(QObject* receiver, QEvent* event) override {
    return event->type() == QEvent::Paint && receiver->isWidgetType() &&
           !runs_own_code(static_cast<QWidget*>(receiver));
  }
};

}  // namespace

void skip_toolkit_painting() { qApp->installEventFilter(new PaintFilter); }

}  // namespace dart::probe::qt
