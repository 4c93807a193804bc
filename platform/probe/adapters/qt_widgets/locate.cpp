#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QGroupBox>
#include <QHeaderView>
#include <QMenu>
#include <QMenuBar>
#include <QRadioButton>
#include <QScrollArea>
#include <QStyleOption>
#include <QTabBar>
#include <QToolBar>
#include <QToolButton>

#include "platform/probe/adapters/qt_widgets/press_check.h"
#include "platform/probe/adapters/qt_widgets/target.h"

namespace dart::probe::qt {
namespace {

struct Area {
  QWidget* widget = nullptr;
  QRect rectangle;
  bool moving = false;
};

QRect indicator_of(QWidget* button, QStyle::SubElement element) {
  QStyleOptionButton option;
  option.initFrom(button);
  return button->style()->subElementRect(element, &option, button);
}

Area whole(QWidget* widget) {
  if (qobject_cast<QCheckBox*>(widget)) return {widget, indicator_of(widget, QStyle::SE_CheckBoxIndicator)};
  if (qobject_cast<QRadioButton*>(widget))
    return {widget, indicator_of(widget, QStyle::SE_RadioButtonIndicator)};
  if (auto* area = qobject_cast<QAbstractScrollArea*>(widget))
    return {area->viewport(), area->viewport()->rect()};
  if (auto* group = qobject_cast<QGroupBox*>(widget)) {
    QStyleOptionGroupBox option;
    option.initFrom(group);
    option.text = group->title();
    option.textAlignment = group->alignment();
    option.subControls = QStyle::SC_GroupBoxCheckBox | QStyle::SC_GroupBoxLabel | QStyle::SC_GroupBoxFrame;
    return {group,
            group->style()->subControlRect(QStyle::CC_GroupBox, &option, QStyle::SC_GroupBoxCheckBox, group)};
  }
  // The middle of an editable one is its text field.
  if (qobject_cast<QComboBox*>(widget))
    return {widget, widget->rect().adjusted(widget->width() - 14, 0, 0, 0)};
  return {widget, widget->rect()};
}

Area action_in(QWidget* owner, QAction* action) {
  if (auto* bar = qobject_cast<QMenuBar*>(owner)) {
    if (bar->width() >= bar->sizeHint().width() || bar->rect().contains(bar->actionGeometry(action))) {
      return {bar, bar->actionGeometry(action)};
    }
    bar->window()->resize(bar->sizeHint().width() + 20, bar->window()->height());
    return {bar, {}, true};
  }
  auto* menu = static_cast<QMenu*>(owner);
  if (!menu->rect().contains(menu->actionGeometry(action).center())) menu->setActiveAction(action);
  return {menu, menu->actionGeometry(action)};
}

Area tab_in(QTabBar* bar, int index) {
  // A tab that is scrolled out of sight is reached with the bar's own arrows.
  const auto arrows = bar->findChildren<QToolButton*>(QString(), Qt::FindDirectChildrenOnly);
  const bool scrolls = arrows.size() >= 2 && arrows[0]->isVisible();
  for (int tries = 0; scrolls && tries < bar->count(); ++tries) {
    const QPoint middle = bar->tabRect(index).center();
    if (bar->rect().contains(middle) && bar->childAt(middle) == nullptr) break;
    arrows[middle.x() < 0 || middle.y() < 0 ? 0 : 1]->click();
  }
  return {bar, bar->tabRect(index)};
}

Area row_in(QWidget* owner, const QModelIndex& row) {
  auto* combo = qobject_cast<QComboBox*>(owner);
  auto* view = combo != nullptr ? combo->view() : static_cast<QAbstractItemView*>(owner);
  if (!view->viewport()->rect().contains(view->visualRect(row).center())) view->scrollTo(row);
  return {view->viewport(), view->visualRect(row)};
}

Area area_of(const Target& target) {
  switch (target.part) {
    case Target::Part::action:
      return action_in(target.widget, target.action);
    case Target::Part::tab:
      return tab_in(static_cast<QTabBar*>(target.widget), target.index);
    case Target::Part::row:
      return row_in(target.widget, target.row);
    case Target::Part::section: {
      auto* header = static_cast<QHeaderView*>(target.widget);
      return {header->viewport(), QRect(header->sectionViewportPosition(target.index), 0,
                                        header->sectionSize(target.index), header->height())};
    }
    case Target::Part::menu_arrow:
      return {target.widget, target.widget->rect().adjusted(target.widget->width() - 8, 0, 0, 0)};
    case Target::Part::whole:
      break;
  }
  return whole(target.widget);
}

// Opens the toolbar's overflow if that is where the widget is.
bool unfold_toolbar(QWidget* widget) {
  for (QWidget* inner = widget; inner->parentWidget() != nullptr; inner = inner->parentWidget()) {
    if (!inner->isHidden() || qobject_cast<QToolBar*>(inner->parentWidget()) == nullptr) continue;
    auto* more = inner->parentWidget()->findChild<QToolButton*>(QStringLiteral("qt_toolbar_ext_button"));
    if (more == nullptr || more->isChecked()) return false;
    if (more->menu() == nullptr) {
      more->click();
    } else {
      inner->window()->resize(inner->window()->size() + inner->parentWidget()->sizeHint());
    }
    return true;
  }
  return false;
}

}  // namespace

protocol::Place locate(const Target& target) {
  if (unfold_toolbar(target.widget)) return {.moving = true};
  const Area area = area_of(target);
  QWidget* window = area.widget->window();
  if (area.moving || !area.widget->isVisible()) return {.moving = area.moving};
  for (QWidget* outer = area.widget; outer != window; outer = outer->parentWidget()) {
    auto* scroller = qobject_cast<QScrollArea*>(outer->parentWidget());
    if (scroller == nullptr || scroller->widget() == nullptr ||
        !scroller->widget()->isAncestorOf(area.widget))
      continue;
    const QPoint middle = area.widget->mapTo(scroller->widget(), area.rectangle.center());
    scroller->ensureVisible(middle.x(), middle.y());
  }
  QRect visible = area.rectangle & area.widget->rect();
  for (QWidget* outer = area.widget; outer != window; outer = outer->parentWidget()) {
    visible = visible.translated(outer->pos()) & outer->parentWidget()->rect();
  }
  if (visible.isEmpty()) return {};
  expect_press_at(area.widget);
  return protocol::Place{static_cast<std::uint32_t>(window->internalWinId()), visible.x(), visible.y(),
                         visible.width(), visible.height()}
      .scale_by(window->devicePixelRatioF());
}

}  // namespace dart::probe::qt
