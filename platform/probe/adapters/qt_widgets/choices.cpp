#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QTableView>
#include <QTreeView>
#include <algorithm>

#include "platform/probe/adapters/qt_widgets/reader.h"
#include "platform/probe/adapters/qt_widgets/text_style.h"

namespace dart::probe::qt {
namespace {

constexpr int deepest_menu = 8;

}  // namespace

void Reader::set_separators(const QWidget* owner) {
  listing_.set_count(Property::separators, std::ranges::count_if(owner->actions(), [](const QAction* action) {
                       return action->isSeparator() && action->isVisible();
                     }));
}

void Reader::read_actions(QWidget* owner, bool shown) {
  for (QAction* action : owner->actions()) {
    if (action->isSeparator()) continue;
    QMenu* menu = action->menu();
    const bool action_shown = shown && action->isVisible();
    const bool named_by_menu = menu != nullptr && action->objectName().isEmpty();
    const bool wanted =
        open(menu != nullptr ? Role::menu : Role::menu_item, {owner, Target::Part::action, action},
             named_by_menu ? menu->objectName() : action->objectName(), {action_shown});
    set_label(action->text());
    if (wanted) {
      listing_.set_flag(Property::disabled, !action->isEnabled() || !owner->isEnabled());
      listing_.set_flag(Property::checked, action->isChecked());
      if (!action->shortcut().isEmpty()) set(Property::shortcut, action->shortcut().toString());
      // Its font is the application's, but for what it has asked for.
      set(Property::font, emphasis_of(action->font()).join(' '));
      if (menu != nullptr) read_menu_contents(menu, action_shown);
    }
    listing_.close();
  }
}

void Reader::read_menu_contents(QMenu* menu, bool shown) {
  // One menu can hang in several places, and be popped up by itself too. It is open where it was opened.
  const QWidget* owner = targets_.back().widget;
  const auto* owner_menu = qobject_cast<const QMenu*>(owner);
  const auto* button = qobject_cast<const QAbstractButton*>(owner);
  const auto* bar = qobject_cast<const QMenuBar*>(owner);
  const bool is_open =
      menu->isVisible() && shown &&
      (owner == menu || (button != nullptr && (button->isDown() || button->underMouse())) ||
       (bar != nullptr && bar->activeAction() == targets_.back().action) ||
       (owner_menu != nullptr && std::ranges::find(popups_read_, owner) != popups_read_.end() &&
        open_depth_ == menu_depth_));
  listing_.set_flag(Property::open, is_open);
  set_separators(menu);
  if (is_open) popups_read_.push_back(menu);
  if (menu_depth_ == deepest_menu) return;
  ++menu_depth_;
  open_depth_ += is_open ? 1 : 0;
  read_actions(menu, shown);
  open_depth_ -= is_open ? 1 : 0;
  --menu_depth_;
}

void Reader::read_options(QComboBox* combo) {
  const QWidget* popup = QApplication::activePopupWidget();
  const bool is_open = popup != nullptr && popup->parentWidget() == combo;
  if (is_open) popups_read_.push_back(popup);
  set(Property::text, combo->currentText());
  set(Property::rows, QString::number(combo->count()));
  listing_.set_flag(Property::open, is_open);
  for (int row = 0; row < combo->count(); row = next_listed_row(row, combo->count())) {
    const QModelIndex index = combo->model()->index(row, combo->modelColumn(), combo->rootModelIndex());
    open(Role::option, {.widget = combo, .part = Target::Part::row, .row = index}, {}, {});
    set(Property::label, combo->itemText(row));
    listing_.set_flag(Property::disabled, !(index.flags() & Qt::ItemIsEnabled));
    listing_.close();
  }
  if (combo->lineEdit() != nullptr) read(combo->lineEdit(), true);
}

void Reader::read_view(QAbstractItemView* view) {
  if (view->model() == nullptr || view->selectionModel() == nullptr) return;
  set(Property::rows, QString::number(view->model()->rowCount(view->rootIndex())));
  if (const auto* tree = qobject_cast<QTreeView*>(view)) read_header(tree->header());
  if (const auto* table = qobject_cast<QTableView*>(view)) read_header(table->horizontalHeader());
  int rows_left = most_rows_in_tree;
  read_rows(view, view->rootIndex(), rows_left);
  // The editor of a cell, and widgets that stand in cells.
  read_children(view->viewport(), true);
}

void Reader::read_header(QHeaderView* header) {
  if (header->isHidden()) return;
  for (int section = 0; section < std::min(header->count(), most_columns); ++section) {
    open(Role::header, {.widget = header, .part = Target::Part::section, .index = section}, {},
         {!header->isSectionHidden(section)});
    set(Property::label, header->model()->headerData(section, Qt::Horizontal).toString());
    listing_.set_flag(Property::disabled, !header->isEnabled());
    listing_.set_flag(Property::read_only, !header->sectionsClickable());
    listing_.close();
  }
}

void Reader::read_rows(QAbstractItemView* view, const QModelIndex& parent, int& rows_left) {
  const QAbstractItemModel* model = view->model();
  const auto* tree = qobject_cast<QTreeView*>(view);
  const auto* table = qobject_cast<QTableView*>(view);
  const int rows = model->rowCount(parent);
  const int columns =
      tree != nullptr || table != nullptr ? std::min(model->columnCount(parent), most_columns) : 1;
  for (int row = 0; row < rows && rows_left-- > 0; row = next_listed_row(row, rows)) {
    QModelIndex first;
    QStringList cells;
    for (int column = 0; column < columns; ++column) {
      if ((tree != nullptr && tree->isColumnHidden(column)) ||
          (table != nullptr && table->isColumnHidden(column)))
        continue;
      const QModelIndex cell = model->index(row, column, parent);
      if (!first.isValid()) first = cell;
      cells << cell.data().toString();
    }
    const bool hidden =
        (tree != nullptr && tree->isRowHidden(row, parent)) || (table != nullptr && table->isRowHidden(row));
    const QModelIndex trunk = model->index(row, 0, parent);
    const bool is_expanded = tree != nullptr && tree->isExpanded(trunk);
    open(Role::row, {.widget = view, .part = Target::Part::row, .row = first}, {},
         {!hidden && first.isValid(), true});
    set(Property::text, cells.join(" | "));
    listing_.set_flag(Property::disabled, !(first.flags() & Qt::ItemIsEnabled) || !view->isEnabled());
    listing_.set_flag(Property::selected, view->selectionModel()->isSelected(first));
    listing_.set_flag(Property::checked, first.data(Qt::CheckStateRole).toInt() == Qt::Checked);
    listing_.set_flag(Property::expandable,
                      tree != nullptr && tree->itemsExpandable() && model->hasChildren(trunk));
    listing_.set_flag(Property::expanded, is_expanded);
    if (is_expanded && !hidden) read_rows(view, trunk, rows_left);
    listing_.close();
  }
}

}  // namespace dart::probe::qt
