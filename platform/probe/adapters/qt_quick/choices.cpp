#include <QAbstractItemModel>
#include <QKeySequence>

#include "platform/probe/adapters/qt_quick/items.h"
#include "platform/probe/adapters/qt_quick/reader.h"

namespace dart::probe::quick {
namespace {

constexpr int most_written_choices = 40;

QString shortcut_of(const QQuickItem* item) {
  const QObject* action = object_of(item, "action");
  const QVariant keys = action == nullptr ? QVariant() : action->property("shortcut");
  if (keys.userType() != QMetaType::Int) return QKeySequence(keys.toString()).toString();
  return QKeySequence(static_cast<QKeySequence::StandardKey>(keys.toInt())).toString();
}

// A ListModel of modest length is most often written out in the program: a choice of pages, and no data.
QStringList written_choices_of(const QQuickItem* view) {
  const auto* model = qobject_cast<QAbstractItemModel*>(object_of(view, "model"));
  if (model == nullptr || !model->inherits("QQmlListModel")) return {};
  if (model->rowCount() < most_rows || model->rowCount() > most_written_choices) return {};
  for (const char* name : {"title", "text", "label", "name"}) {
    const int role = model->roleNames().key(name, -1);
    if (role < 0) continue;
    QStringList choices;
    for (int row = 0; row < model->rowCount(); ++row)
      choices.append(model->index(row, 0).data(role).toString());
    return choices;
  }
  return {};
}

}  // namespace

void Reader::read_menu_item(QQuickItem* item, bool shown) {
  QObject* menu = object_of(item, item->inherits("QQuickMenuBarItem") ? "menu" : "subMenu");
  const bool wanted = open_item(menu != nullptr ? Role::menu : Role::menu_item, item, shown);
  set(Property::label, label_of(item));
  if (wanted && menu != nullptr) {
    read_menu_contents(menu);
  } else if (wanted) {
    listing_.set_flag(Property::checked, flag_of(item, "checked"));
    set(Property::shortcut, shortcut_of(item));
  }
  listing_.close();
}

void Reader::read_menu_contents(QObject* menu) {
  const bool is_open = flag_of(menu, "visible");
  listing_.set_flag(Property::open, is_open);
  popups_read_.push_back(menu);
  for (int index = 0; index < number_of(menu, "count"); ++index) {
    auto* item = call<QQuickItem*>(menu, "itemAt", index);
    if (item == nullptr) continue;
    // While the menu is closed, Qt calls all of its items invisible.
    if (role_of(item) == Role::menu_item) {
      read_menu_item(item, !is_open || item->isVisible());
    } else if (is_open) {
      read(item, true);
    }
  }
}

void Reader::read_options(QQuickItem* combo) {
  // Reading `popup` would make it, so only one that is showing is asked for.
  QObject* popup = flag_of(combo, "down") ? object_of(combo, "popup") : nullptr;
  const int count = number_of(combo, "count");
  popups_read_.push_back(popup);
  set(Property::text, text_of(combo, "displayText"));
  set(Property::rows, QString::number(count));
  listing_.set_flag(Property::open, popup != nullptr && flag_of(popup, "visible"));
  for (int index = 0; index < count; index = next_listed_row(index, count)) {
    open(Role::option, {item_of(popup, "contentItem"), index}, {}, {});
    set(Property::label, call<QString>(combo, "textAt", index));
    listing_.close();
  }
  QQuickItem* field = flag_of(combo, "editable") ? item_of(combo, "contentItem") : nullptr;
  if (field != nullptr) read(field, true);
}

void Reader::read_view(QQuickItem* view) {
  const int count = number_of(view, "count");
  const int current = number_of(view, "currentIndex");
  set(Property::rows, QString::number(count));
  const QStringList choices = written_choices_of(view);
  for (int index = 0; index < choices.size(); ++index) {
    open(Role::option, {view, index}, {}, {});
    set(Property::label, choices[index]);
    listing_.set_flag(Property::selected, index == current);
    listing_.close();
  }
  for (int index = 0; choices.isEmpty() && index < count; index = next_listed_row(index, count)) {
    open(Role::row, {view, index}, {}, {true, true});
    listing_.set_flag(Property::disabled, !view->isEnabled());
    listing_.set_flag(Property::selected, index == current);
    auto* row = call<QQuickItem*>(view, "itemAtIndex", index);
    // To click a delegate that is a button is to select its row.
    if (row != nullptr && row->inherits("QQuickAbstractButton")) {
      set(Property::text, label_of(row));
      listing_.set_flag(Property::checked, flag_of(row, "checked"));
    } else if (row != nullptr) {
      read(row, true);
    }
    listing_.close();
  }
  for (const char* end : {"headerItem", "footerItem"}) {
    if (QQuickItem* item = item_of(view, end)) read(item, true);
  }
}

void Reader::read_table(QQuickItem* table) {
  const int count = number_of(table, "rows");
  set(Property::rows, QString::number(count));
  for (int row = 0; row < count; row = next_listed_row(row, count)) {
    QStringList words;
    std::vector<QQuickItem*> others;
    for (int column = 0; column < most_columns; ++column) {
      QQuickItem* cell = cell_of(table, row, column);
      if (cell != nullptr)
        cell->inherits("QQuickAbstractButton") ? words.append(label_of(cell)) : others.push_back(cell);
    }
    open(Role::row, {table, row}, {}, {true, true});
    set(Property::text, words.join(" | "));
    listing_.set_flag(Property::disabled, !table->isEnabled());
    if (const QQuickItem* first = cell_of(table, row)) {
      listing_.set_flag(Property::selected,
                        flag_of(first, "selected") || row == table->property("currentRow"));
      listing_.set_flag(Property::expandable, flag_of(first, "hasChildren"));
      listing_.set_flag(Property::expanded, flag_of(first, "expanded"));
    }
    for (QQuickItem* cell : others) read(cell, true);
    listing_.close();
  }
}

}  // namespace dart::probe::quick
