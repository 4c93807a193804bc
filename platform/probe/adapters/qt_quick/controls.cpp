#include "platform/probe/adapters/qt_quick/items.h"
#include "platform/probe/adapters/qt_quick/reader.h"

namespace dart::probe::quick {

void Reader::read_control(QQuickItem* item, Role role, bool shown) {
  if (role == Role::button && flag_of(item, "checkable")) role = Role::toggle;
  if (role == Role::field && number_of(item, "echoMode") != 0) role = Role::password;
  const bool is_button = role >= Role::button && role <= Role::tab;
  const bool wanted = open_item(role, item, shown);
  if (is_button) set(Property::label, label_of(item));
  if (role == Role::field || role == Role::password || role == Role::editor)
    set(Property::label, text_of(item, "placeholderText"));
  if (wanted) {
    if (is_button)
      listing_.set_flag(role == Role::tab ? Property::selected : Property::checked, flag_of(item, "checked"));
    if (role == Role::label) set(Property::text, text_of(item, "text"));
    if (role == Role::field || role == Role::editor) read_text(item, role);
    if (role == Role::spin || role == Role::slider || role == Role::progress) read_number(item, role);
    if (role == Role::combo) read_options(item);
    if (role == Role::list) item->inherits("QQuickTableView") ? read_table(item) : read_view(item);
    if (role == Role::canvas) {
      set(Property::value, text_of(item, "currentIndex"));
      const bool takes_right_button = item->acceptedMouseButtons().testFlag(Qt::RightButton);
      listing_.set_flag(Property::context_menu, takes_right_button && item->inherits("QQuickMouseArea"));
    }
    // An area that takes clicks may have any items in it.
    const bool is_area = role == Role::canvas || role == Role::button;
    if (is_area && !item->inherits("QQuickControl")) read_children(item, shown);
  }
  listing_.close();
}

void Reader::read_text(const QQuickItem* item, Role role) {
  set(Property::text, text_of(item, "text"));
  listing_.set_flag(Property::read_only, flag_of(item, "readOnly"));
  if (role != Role::editor) return;
  const int start = number_of(item, "selectionStart");
  const int end = number_of(item, "selectionEnd");
  listing_.set(Property::selection, selection_text(start, end));
  if (!flag_of(item, "readOnly"))
    listing_.set(Property::cursor, cursor_text(start, end, number_of(item, "length")));
  listing_.set(Property::style, number_of(item, "wrapMode") == 0 ? "" : "wrapped");
}

void Reader::read_number(QQuickItem* item, Role role) {
  const auto number = [&](const char* name) {
    return QString::number(item->property(name).toDouble(), 'g', 10);
  };
  set(Property::value, number("value"));
  if (role == Role::progress) return;
  set(Property::minimum, number("from"));
  set(Property::maximum, number("to"));
  if (role != Role::spin) return;
  set(Property::text, text_of(item, "displayText"));
  if (flag_of(item, "editable")) return;
  // It takes no typing, so its arrows are the only way to change it.
  listing_.set_flag(Property::read_only, true);
  for (const char* way : {"up", "down"}) {
    QQuickItem* arrow = item_of(object_of(item, way), "indicator");
    if (arrow == nullptr) continue;
    open(Role::button, {arrow}, way, {});
    listing_.set_flag(Property::disabled, !arrow->isEnabled());
    listing_.close();
  }
}

}  // namespace dart::probe::quick
