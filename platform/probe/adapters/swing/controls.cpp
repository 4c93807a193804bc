#include "platform/probe/adapters/swing/components.h"
#include "platform/probe/adapters/swing/java.h"
#include "platform/probe/adapters/swing/reader.h"

namespace dart::probe::swing {

using namespace java;

void Reader::read_control(jobject component, Role role, bool shown) {
  const bool is_button = role >= Role::menu && role <= Role::radio;
  const bool wanted = open_component(role, component, shown);
  if (role != Role::label)
    listing_.set(Property::label, is_button ? label_of(component) : caption_of(component));
  if (!wanted) return listing_.close();
  listing_.set(Property::tip,
               plain(text<"javax/swing/JComponent.getToolTipText()Ljava/lang/String;">(component)));
  if (role == Role::list || role == Role::editor || role == Role::canvas)
    listing_.set_flag(Property::context_menu, may_have_context_menu(component));
  if (is_button && role != Role::menu) {
    listing_.set_flag(Property::checked, call<"javax/swing/AbstractButton.isSelected()Z">(component) ||
                                             call<"java/awt/Checkbox.getState()Z">(component));
  }
  if (role == Role::menu_item) listing_.set(Property::shortcut, shortcut_of(component));
  if (role == Role::menu) {
    listing_.set_flag(Property::open, call<"javax/swing/JMenu.isPopupMenuVisible()Z">(component));
    read_children(call<"javax/swing/JMenu.getPopupMenu()Ljavax/swing/JPopupMenu;">(component), shown);
  }
  if (role == Role::label) listing_.set(Property::text, label_of(component));
  if (role == Role::field || role == Role::editor) read_text(component, role);
  if (role == Role::spin) read_spinner(component);
  if (role == Role::slider)
    read_range(call<"javax/swing/JSlider.getModel()Ljavax/swing/BoundedRangeModel;">(component), role);
  if (role == Role::progress)
    read_range(call<"javax/swing/JProgressBar.getModel()Ljavax/swing/BoundedRangeModel;">(component), role);
  if (role == Role::combo) read_options(component);
  if (role == Role::list) {
    is_a<"javax/swing/JList">(component)   ? read_list(component)
    : is_a<"javax/swing/JTree">(component) ? read_tree(component)
                                           : read_table(component);
    // The editor of a cell.
    read_children(component, shown);
  }
  listing_.close();
}

void Reader::read_text(jobject component, Role role) {
  if (!is_a<"javax/swing/JComponent">(component)) {
    listing_.set(Property::text, text<"java/awt/TextComponent.getText()Ljava/lang/String;">(component));
    return listing_.set_flag(Property::read_only, !call<"java/awt/TextComponent.isEditable()Z">(component));
  }
  // The component's own `getText` may give markup.
  jobject document =
      call<"javax/swing/text/JTextComponent.getDocument()Ljavax/swing/text/Document;">(component);
  const int length = call<"javax/swing/text/Document.getLength()I">(document);
  const bool is_editable = call<"javax/swing/text/JTextComponent.isEditable()Z">(component);
  listing_.set(Property::text, text<"javax/swing/text/Document.getText(II)Ljava/lang/String;">(
                                   document, 0, std::min(length, most_characters)));
  listing_.set_flag(Property::read_only, !is_editable);
  if (role != Role::editor) return;
  const int start = call<"javax/swing/text/JTextComponent.getSelectionStart()I">(component);
  const int end = call<"javax/swing/text/JTextComponent.getSelectionEnd()I">(component);
  listing_.set(Property::selection, selection_text(start, end));
  if (is_editable) listing_.set(Property::cursor, cursor_text(start, end, length));
  listing_.set(Property::style, call<"javax/swing/JTextArea.getLineWrap()Z">(component) ? "wrapped" : "");
}

void Reader::read_spinner(jobject spinner) {
  jobject model = call<"javax/swing/JSpinner.getModel()Ljavax/swing/SpinnerModel;">(spinner);
  jobject field = call<"javax/swing/JSpinner$DefaultEditor.getTextField()Ljavax/swing/JFormattedTextField;">(
      call<"javax/swing/JSpinner.getEditor()Ljavax/swing/JComponent;">(spinner));
  if (field != nullptr) {
    targets_.back() = {field};
    read_text(field, Role::spin);
  }
  const std::string least = text<"javax/swing/SpinnerNumberModel.getMinimum()Ljava/lang/Comparable;">(model);
  const std::string greatest =
      text<"javax/swing/SpinnerNumberModel.getMaximum()Ljava/lang/Comparable;">(model);
  listing_.set(Property::value, text<"javax/swing/SpinnerNumberModel.getNumber()Ljava/lang/Number;">(model));
  if (least.empty() || greatest.empty()) return;
  listing_.set(Property::minimum, least);
  listing_.set(Property::maximum, greatest);
}

void Reader::read_range(jobject model, Role role) {
  listing_.set(Property::value, std::to_string(call<"javax/swing/BoundedRangeModel.getValue()I">(model)));
  if (role == Role::progress) return;
  listing_.set(Property::minimum, std::to_string(call<"javax/swing/BoundedRangeModel.getMinimum()I">(model)));
  listing_.set(Property::maximum, std::to_string(call<"javax/swing/BoundedRangeModel.getMaximum()I">(model)));
}

}  // namespace dart::probe::swing
