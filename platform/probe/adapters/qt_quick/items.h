#pragma once

#include <QQuickItem>
#include <QVariant>
#include <QWindow>
#include <optional>

#include "platform/probe/adapter.h"

namespace dart::probe::quick {

// Qt Quick's classes have no public headers. Their properties and methods are public all the same, as QML's
// API.

inline bool flag_of(const QObject* object, const char* name) { return object->property(name).toBool(); }
inline int number_of(const QObject* object, const char* name) { return object->property(name).toInt(); }
inline QString text_of(const QObject* object, const char* name) { return object->property(name).toString(); }

inline QObject* object_of(const QObject* object, const char* name) {
  return object == nullptr ? nullptr : object->property(name).value<QObject*>();
}
inline QQuickItem* item_of(const QObject* object, const char* name) {
  return qobject_cast<QQuickItem*>(object_of(object, name));
}

// Calls a method such as `itemAt`.
template <typename Result>
Result call(QObject* object, const char* method, int index) {
  Result result{};
  const char* type = std::is_same_v<Result, QString> ? "QString" : "QQuickItem*";
  QMetaObject::invokeMethod(object, method, QReturnArgument<Result>(type, result),
                            QArgument<int>("int", index));
  return result;
}

// The first of a table's row that is in sight, or one further to the right. Null if it is not.
inline QQuickItem* cell_of(QQuickItem* table, int row, int further = 0) {
  QQuickItem* cell = nullptr;
  const QPoint place(number_of(table, "leftColumn") + further, row);
  QMetaObject::invokeMethod(table, "itemAtCell", QReturnArgument<QQuickItem*>("QQuickItem*", cell),
                            QArgument<QPoint>("QPoint", place));
  return cell;
}

// From Qt 6.8 a popup may have a window of its own, as Qt's dialogs do.
inline bool is_popup_window(const QWindow* window) { return window->inherits("QQuickPopupWindow"); }

// None for what is not listed.
std::optional<Role> role_of(const QQuickItem* item);
Role role_of_popup(const QObject* popup);

// Its object name or QML id; empty if the programmer gave none.
QString name_of(QObject* object);

// The name of the QML file of which it is the root.
QString file_name_of(const QQuickItem* item);

// The first text inside it; else its accessible name, its tooltip or the name of its icon.
QString label_of(const QQuickItem* item);

}  // namespace dart::probe::quick
