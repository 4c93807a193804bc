#include <QAbstractItemView>
#include <QAction>
#include <QComboBox>
#include <QLCDNumber>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>
#include <QTextBlock>
#include <QTextEdit>
#include <QToolButton>

#include "platform/probe/adapters/qt_widgets/reader.h"
#include "platform/probe/adapters/qt_widgets/text_style.h"

namespace dart::probe::qt {
namespace {

Role role_of(QWidget* widget, Kind kind) {
  switch (kind) {
    case Kind::item_view:
      return Role::list;
    case Kind::combo_box:
      return Role::combo;
    case Kind::line_edit:
      return static_cast<QLineEdit*>(widget)->echoMode() == QLineEdit::Normal ? Role::field : Role::password;
    case Kind::text_edit:
    case Kind::plain_text_edit:
      return Role::editor;
    case Kind::spin_box:
      return Role::spin;
    case Kind::slider:
      return Role::slider;
    case Kind::progress_bar:
      return Role::progress;
    case Kind::lcd:
    case Kind::label:
      return Role::label;
    default:
      return Role::canvas;
  }
}

QString text_of(const QTextDocument* document) {
  QString text;
  for (auto block = document->begin(); block.isValid() && text.size() < most_characters;
       block = block.next()) {
    if (block != document->begin()) text += '\n';
    text += block.text();
  }
  return text;
}

// Qt's own tips change with its version.
QString tip_of(const QWidget* widget) {
  if (widget->objectName().startsWith(QLatin1String("qt_"))) return {};
  const auto* field = qobject_cast<const QLineEdit*>(widget);
  return field != nullptr && widget->toolTip().isEmpty() ? field->placeholderText() : widget->toolTip();
}

}  // namespace

void Reader::read_control(QWidget* widget, Kind kind, bool shown) {
  if (kind >= Kind::tool_button && kind <= Kind::button) {
    read_button(static_cast<QAbstractButton*>(widget), kind, shown);
    return;
  }
  const Role role = role_of(widget, kind);
  const bool wanted = open_widget(role, widget, shown);
  if (role != Role::label) set_caption(widget);
  if (wanted) {
    set(Property::tip, tip_of(widget));
    if (role == Role::list || role == Role::editor || role == Role::canvas) set_context_menu(widget);
    if (role == Role::list) read_view(static_cast<QAbstractItemView*>(widget));
    if (role == Role::combo) read_options(static_cast<QComboBox*>(widget));
    read_text(widget, kind);
    read_number(widget, kind);
  }
  listing_.close();
}

void Reader::read_button(QAbstractButton* button, Kind kind, bool shown) {
  auto* tool = kind == Kind::tool_button ? static_cast<QToolButton*>(button) : nullptr;
  const QAction* action = tool != nullptr ? tool->defaultAction() : nullptr;
  QMenu* menu = kind == Kind::push_button ? static_cast<QPushButton*>(button)->menu()
                : tool != nullptr         ? tool->menu()
                                          : nullptr;
  if (menu == nullptr && action != nullptr) menu = action->menu();
  const bool only_opens_menu =
      menu != nullptr && (tool == nullptr || tool->popupMode() == QToolButton::InstantPopup);
  const Role role = only_opens_menu              ? Role::menu
                    : kind == Kind::check_box    ? Role::checkbox
                    : kind == Kind::radio_button ? Role::radio
                    : button->isCheckable()      ? Role::toggle
                                                 : Role::button;
  const bool named_by_action = action != nullptr && button->objectName().isEmpty();
  if (named_by_action) {
    open(role, {button}, action->objectName(), {shown});
    listing_.set_flag(Property::disabled, !button->isEnabled());
  } else {
    open_widget(role, button, shown);
  }
  const bool has_words =
      !button->text().isEmpty() && (tool == nullptr || button->text() != QLatin1String("..."));
  set_label(has_words                             ? button->text()
            : !button->accessibleName().isEmpty() ? button->accessibleName()
                                                  : button->toolTip());
  set(Property::tip, tip_of(button));
  listing_.set_flag(Property::checked, button->isChecked());
  if (only_opens_menu) read_menu_contents(menu, shown);
  if (menu != nullptr && !only_opens_menu && tool->popupMode() == QToolButton::MenuButtonPopup) {
    open(Role::menu, {button, Target::Part::menu_arrow}, {}, {shown});
    listing_.set_flag(Property::disabled, !button->isEnabled());
    read_menu_contents(menu, shown);
    listing_.close();
  }
  listing_.close();
}

void Reader::read_text(QWidget* widget, Kind kind) {
  const auto read_document = [&](const auto* editor) {
    set(Property::text, text_of(editor->document()));
    const int start = editor->textCursor().selectionStart();
    const int end = editor->textCursor().selectionEnd();
    listing_.set(Property::selection, selection_text(start, end));
    if (!editor->isReadOnly())
      listing_.set(Property::cursor, cursor_text(start, end, editor->document()->characterCount() - 1));
    listing_.set_flag(Property::read_only, editor->isReadOnly());
    set(Property::font, fonts_of(editor->document(), kind == Kind::text_edit && !editor->isReadOnly()));
  };
  if (kind == Kind::label) set(Property::text, static_cast<QLabel*>(widget)->text());
  if (kind == Kind::plain_text_edit) read_document(static_cast<QPlainTextEdit*>(widget));
  if (kind == Kind::text_edit) {
    const auto* editor = static_cast<QTextEdit*>(widget);
    read_document(editor);
    if (!editor->isReadOnly()) set(Property::style, style_of(editor->document()));
  }
  if (kind == Kind::line_edit) {
    const auto* field = static_cast<QLineEdit*>(widget);
    if (field->echoMode() == QLineEdit::Normal) set(Property::text, field->text());
    listing_.set_flag(Property::read_only, field->isReadOnly());
  }
}

void Reader::read_number(QWidget* widget, Kind kind) {
  const auto read_range = [&](const auto* control) {
    if (control == nullptr) return;
    set(Property::value, QString::number(control->value()));
    set(Property::minimum, QString::number(control->minimum()));
    set(Property::maximum, QString::number(control->maximum()));
  };
  if (kind == Kind::lcd) set(Property::text, QString::number(static_cast<QLCDNumber*>(widget)->value()));
  if (kind == Kind::slider) read_range(static_cast<QAbstractSlider*>(widget));
  if (kind == Kind::progress_bar) read_range(static_cast<QProgressBar*>(widget));
  if (kind == Kind::spin_box) {
    set(Property::text, static_cast<QAbstractSpinBox*>(widget)->text());
    listing_.set_flag(Property::read_only, static_cast<QAbstractSpinBox*>(widget)->isReadOnly());
    read_range(qobject_cast<QSpinBox*>(widget));
    read_range(qobject_cast<QDoubleSpinBox*>(widget));
  }
}

}  // namespace dart::probe::qt
