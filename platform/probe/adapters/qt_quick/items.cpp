#include "platform/probe/adapters/qt_quick/items.h"

#include <QFileInfo>
#include <QMetaProperty>
#include <QQmlContext>
#include <QQmlEngine>
#include <algorithm>
#include <array>

#include "platform/probe/adapters/qt/text.h"
#include "platform/probe/modules.h"

namespace dart::probe::quick {
namespace {

struct ByClass {
  const char* name;
  std::optional<Role> role;
};

// The first that an item inherits from counts.
constexpr auto roles = std::to_array<ByClass>({
    {"QQuickOverlay", {}},
    {"QQuickScrollBar", {}},
    {"QQuickScrollIndicator", {}},
    {"QQuickBusyIndicator", {}},
    {"QQuickPageIndicator", {}},
    {"QQuickMenuSeparator", {}},
    {"QQuickMenuBarItem", Role::menu_item},
    {"QQuickMenuItem", Role::menu_item},
    {"QQuickTabButton", Role::tab},
    {"QQuickCheckBox", Role::checkbox},
    {"QQuickCheckDelegate", Role::checkbox},
    {"QQuickRadioButton", Role::radio},
    {"QQuickRadioDelegate", Role::radio},
    {"QQuickAbstractButton", Role::button},
    {"QQuickComboBox", Role::combo},
    {"QQuickSpinBox", Role::spin},
    {"QQuickTextInput", Role::field},
    {"QQuickTextEdit", Role::editor},
    {"QQuickSlider", Role::slider},
    {"QQuickDial", Role::slider},
    {"QQuickProgressBar", Role::progress},
    {"QQuickText", Role::label},
    {"QQuickListView", Role::list},
    {"QQuickGridView", Role::list},
#if QT_VERSION_MAJOR >= 6
    // Qt 5 does not say which item is which cell.
    {"QQuickHeaderViewBase", Role::panel},
    {"QQuickTableView", Role::list},
#endif
    {"QQuickRangeSlider", Role::canvas},
    {"QQuickTumbler", Role::canvas},
    {"QQuickPathView", Role::canvas},
    {"QQuickCanvasItem", Role::canvas},
    {"QQuickToolBar", Role::toolbar},
    {"QQuickGroupBox", Role::group},
});

constexpr auto popup_roles = std::to_array<ByClass>({
    {"QQuickFileDialogImpl", Role::file_dialog},
    {"QQuickFolderDialogImpl", Role::file_dialog},
    {"QQuickFontDialogImpl", Role::font_dialog},
    {"QQuickColorDialogImpl", Role::colour_dialog},
    {"QQuickMessageDialogImpl", Role::message},
    {"QQuickDialog", Role::dialog},
});

const ByClass* look_up(std::span<const ByClass> table, const QObject* object) {
  const auto found =
      std::ranges::find_if(table, [&](const ByClass& row) { return object->inherits(row.name); });
  return found == table.end() ? nullptr : &*found;
}

bool is_of_qt(const QObject* object) {
  const void* class_table = *reinterpret_cast<const void* const*>(object);
  return library_of(class_table).starts_with("libQt");
}

bool draws_itself(const QQuickItem* item) {
  return item->flags().testFlag(QQuickItem::ItemHasContents) && !is_of_qt(item);
}

// Qt also gives the id that an object has inside its own type, such as a style's `control`, and the name of a
// property that holds it for now, such as `activeFocusControl`. An alias cannot change.
bool is_id_of(const QObject* object, const QString& name, const QQmlContext* context) {
  if (name.isEmpty() || context->contextProperty(name).value<QObject*>() != object) return false;
  const QMetaObject* root =
      context->contextObject() == nullptr ? nullptr : context->contextObject()->metaObject();
  const int index = root == nullptr ? -1 : root->indexOfProperty(name.toUtf8().constData());
  if (index < 0) return true;
  const QMetaProperty property = root->property(index);
  return !property.isWritable() &&
         std::string_view(property.enclosingMetaObject()->className()).find("_QML") != std::string_view::npos;
}

bool is_clickable(const QQuickItem* item) {
  if (item->inherits("QQuickMouseArea")) return item->acceptedMouseButtons().testFlag(Qt::LeftButton);
  return std::ranges::any_of(item->children(),
                             [](const QObject* child) { return child->inherits("QQuickTapHandler"); });
}

QString words_inside(const QQuickItem* item) {
  QString words = item->inherits("QQuickText") ? text_of(item, "text") : QString();
  for (const QQuickItem* child : item->childItems()) {
    if (words.isEmpty()) words = words_inside(child);
  }
  return words;
}

// Objects such as `Accessible` and `ToolTip` are children of the item that they are attached to.
QString attached_text(const QQuickItem* item, const char* class_name, const char* property) {
  for (const QObject* child : item->children()) {
    if (child->inherits(class_name)) return text_of(child, property);
  }
  return {};
}

QString icon_of(const QQuickItem* item) {
  const QVariant icon = item->property("icon");
  const QMetaObject* type = QMetaType(icon.userType()).metaObject();
  if (type == nullptr || !QMetaType(icon.userType()).flags().testFlag(QMetaType::IsGadget)) return {};
  const auto read = [&](const char* name) {
    return type->property(type->indexOfProperty(name)).readOnGadget(icon.constData()).toString();
  };
  return read("name").isEmpty() ? QFileInfo(read("source")).baseName() : read("name");
}

}  // namespace

std::optional<Role> role_of(const QQuickItem* item) {
  if (const ByClass* known = look_up(roles, item)) return known->role;
  if (is_clickable(item)) return label_of(item).isEmpty() ? Role::canvas : Role::button;
  return draws_itself(item) ? Role::canvas : Role::panel;
}

Role role_of_popup(const QObject* popup) {
  if (const ByClass* known = look_up(popup_roles, popup)) return known->role.value_or(Role::popup);
  // One that neither blocks the window nor goes away by itself is a part of the window.
  const bool is_docked =
      popup->inherits("QQuickDrawer") ? !flag_of(popup, "interactive") : number_of(popup, "closePolicy") == 0;
  return is_docked && !flag_of(popup, "modal") ? Role::panel : Role::popup;
}

QString name_of(QObject* object) {
  const QQmlContext* context = qmlContext(object);
  // Qt names some of the items that it makes itself.
  if (context == nullptr) return is_of_qt(object) ? QString() : object->objectName();
  if (!context->isValid() || context->baseUrl().path().contains(QLatin1String("/QtQuick/"))) return {};
  if (!object->objectName().isEmpty()) return object->objectName();
  const QString name = context->nameForObject(object);
  return is_id_of(object, name, context) ? name : QString();
}

QString file_name_of(const QQuickItem* item) {
  const QQmlContext* context = qmlContext(item);
  const QQmlContext* outer = qmlContext(item->parentItem());
  if (context == nullptr || (outer != nullptr && outer->baseUrl() == context->baseUrl())) return {};
  return QFileInfo(context->baseUrl().path()).baseName();
}

QString label_of(const QQuickItem* item) {
  QString label = qt::without_mnemonic(text_of(item, "text"));
  if (label.isEmpty()) label = words_inside(item);
  // A mouse area lies over the face of a button.
  const QQuickItem* face = item->inherits("QQuickMouseArea") ? item->parentItem() : nullptr;
  if (label.isEmpty() && face != nullptr && face->size() == item->size()) label = words_inside(face);
  if (label.isEmpty()) label = attached_text(item, "QQuickAccessibleAttached", "name");
  if (label.isEmpty()) label = attached_text(item, "QQuickToolTipAttached", "text");
  return label.isEmpty() ? icon_of(item) : label;
}

}  // namespace dart::probe::quick
