#include "platform/probe/adapters/swing/components.h"

#include <strings.h>

#include <map>

#include "platform/probe/adapters/swing/java.h"

namespace dart::probe::swing {
namespace {

using namespace java;

// By name, so that no class is loaded just to be asked about. The nearest that a component extends counts.
const auto& roles = *new std::map<std::string_view, std::optional<Role>>{
    {"javax.swing.JMenu", Role::menu},
    {"javax.swing.JMenuItem", Role::menu_item},
    {"javax.swing.JCheckBox", Role::checkbox},
    {"javax.swing.JRadioButton", Role::radio},
    {"javax.swing.JToggleButton", Role::toggle},
    {"javax.swing.AbstractButton", Role::button},
    {"javax.swing.JComboBox", Role::combo},
    {"javax.swing.JSpinner", Role::spin},
    {"javax.swing.JPasswordField", Role::password},
    {"javax.swing.JTextField", Role::field},
    {"javax.swing.text.JTextComponent", Role::editor},
    {"javax.swing.JSlider", Role::slider},
    {"javax.swing.JProgressBar", Role::progress},
    {"javax.swing.JLabel", Role::label},
    {"javax.swing.JList", Role::list},
    {"javax.swing.JTable", Role::list},
    {"javax.swing.JTree", Role::list},
    {"javax.swing.JTabbedPane", Role::tab},
    {"javax.swing.JToolBar", Role::toolbar},
    {"javax.swing.JInternalFrame", Role::group},
    {"javax.swing.JPopupMenu", {}},
    {"javax.swing.JToolTip", {}},
    {"javax.swing.JScrollBar", {}},
    {"javax.swing.JSeparator", {}},
    {"javax.swing.JFileChooser", {}},
    {"javax.swing.JColorChooser", {}},
    {"javax.swing.CellRendererPane", {}},
    {"javax.swing.table.JTableHeader", {}},
    {"javax.swing.plaf.basic.BasicSplitPaneDivider", {}},
    {"java.awt.Button", Role::button},
    {"java.awt.Checkbox", Role::checkbox},
    {"java.awt.Label", Role::label},
    {"java.awt.TextField", Role::field},
    {"java.awt.TextArea", Role::editor},
    {"java.awt.Canvas", Role::canvas},
    {"java.awt.Component", Role::panel},
};

std::string class_name(jobject type) { return text<"java/lang/Class.getName()Ljava/lang/String;">(type); }

std::optional<Role> role_of_class(jobject type) {
  static auto& known = *new std::map<std::string, std::optional<Role>>(roles.begin(), roles.end());
  const std::string name = class_name(type);
  if (const auto found = known.find(name); found != known.end()) return found->second;
  return known[name] =
             type == nullptr ? std::nullopt : role_of_class(env()->GetSuperclass(static_cast<jclass>(type)));
}

bool has_own_mouse_listener(jobject component) {
  return std::ranges::any_of(
      elements_of(call<"java/awt/Component.getMouseListeners()[Ljava/awt/event/MouseListener;">(component)),
      is_own);
}

// Looks and feels name their parts, as in `OptionPane.button`.
bool is_toolkits_name(std::string_view name) {
  constexpr auto starts =
      std::to_array<std::string_view>({"null.", "OptionPane.", "Spinner.", "ComboBox.", "Table.", "Tree.",
                                       "InternalFrame", "ScrollPane.", "###"});
  return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); }) ||
         name.ends_with(".contentPane") || name.ends_with(".layeredPane") || name.ends_with(".glassPane");
}

std::string icon_name_of(jobject button) {
  const std::string place = text<"javax/swing/ImageIcon.getDescription()Ljava/lang/String;">(
      call<"javax/swing/AbstractButton.getIcon()Ljavax/swing/Icon;">(button));
  return place.substr(place.rfind('/') + 1);
}

}  // namespace

std::optional<Role> role_of(jobject component) {
  const std::optional<Role> role = role_of_class(class_of(component));
  const bool is_bare = role == Role::panel && call<"java/awt/Container.getComponentCount()I">(component) == 0;
  return is_bare && (is_own(component) || has_own_mouse_listener(component)) ? Role::canvas : role;
}

Role role_of_window(jobject window) {
  if (!is_a<"java/awt/Dialog">(window)) return Role::window;
  const std::string type = class_name(class_of(window));
  if (type == "sun.print.ServiceDialog") return Role::print_dialog;
  if (type == "javax.swing.ColorChooserDialog") return Role::colour_dialog;
  if (is_a<"java/awt/FileDialog">(window) || is_a<"javax/swing/JFileChooser">(content_of(window)))
    return Role::file_dialog;
  return is_a<"javax/swing/JOptionPane">(content_of(window)) ? Role::message : Role::dialog;
}

std::vector<jobject> children_of(jobject component) {
  return elements_of(call<"java/awt/Container.getComponents()[Ljava/awt/Component;">(component));
}

bool is_visible(jobject component) { return call<"java/awt/Component.isVisible()Z">(component); }

bool is_showing(jobject component) { return call<"java/awt/Component.isShowing()Z">(component); }

std::vector<jobject> real_windows() {
  std::vector<jobject> windows = elements_of(call_static<"java/awt/Window.getWindows()[Ljava/awt/Window;">());
  std::erase_if(windows, [](jobject window) {
    return !is_a<"java/awt/Frame">(window) && !is_a<"java/awt/Dialog">(window);
  });
  return windows;
}

std::uint32_t x_id_of(jobject window) {
  // The public way, JAWT, gives only an inner window, and takes the lock that drawing needs.
  return call<"sun/awt/X11/XBaseWindow.getWindow()J">(
      get<"java/awt/Component.peer:Ljava/awt/peer/ComponentPeer;">(window));
}

jobject content_of(jobject window) {
  const auto inside =
      children_of(call<"javax/swing/RootPaneContainer.getContentPane()Ljava/awt/Container;">(window));
  return inside.empty() ? nullptr : inside.front();
}

std::string name_of(jobject component) {
  // `getName` would make one up from a running number.
  if (get<"java/awt/Component.nameExplicitlySet:Z">(component)) {
    std::string name = text<"java/awt/Component.getName()Ljava/lang/String;">(component);
    if (!is_toolkits_name(name)) return name;
  }
  const bool is_own_window = is_a<"java/awt/Window">(component) && is_own(component);
  return is_own_window ? text<"java/lang/Class.getSimpleName()Ljava/lang/String;">(class_of(component)) : "";
}

std::string label_of(jobject component) {
  std::string label = text<"javax/swing/AbstractButton.getText()Ljava/lang/String;">(component) +
                      text<"javax/swing/JLabel.getText()Ljava/lang/String;">(component);
  if (!is_a<"javax/swing/JComponent">(component)) {
    return text<"java/awt/Button.getLabel()Ljava/lang/String;">(component) +
           text<"java/awt/Checkbox.getLabel()Ljava/lang/String;">(component) +
           text<"java/awt/Label.getText()Ljava/lang/String;">(component);
  }
  if (label.empty() && is_a<"javax/swing/AbstractButton">(component)) {
    label = text<"javax/swing/JComponent.getToolTipText()Ljava/lang/String;">(component);
    if (label.empty()) label = icon_name_of(component);
  }
  return plain(std::move(label));
}

std::string caption_of(jobject component) {
  return label_of(call<"javax/swing/JComponent.getClientProperty(Ljava/lang/Object;)Ljava/lang/Object;">(
      component, string_of("labeledBy")));
}

std::string plain(std::string text) {
  if (strncasecmp(text.c_str(), "<html>", 6) != 0) return text;
  std::string words;
  bool in_tag = false;
  for (const char letter : text) {
    const bool parts_words = letter == '<' || letter == ' ' || letter == '\n';
    if (!in_tag && parts_words && !words.empty() && words.back() != ' ') words += ' ';
    if (!in_tag && !parts_words) words += letter;
    in_tag = letter == '<' || (in_tag && letter != '>');
  }
  if (words.ends_with(' ')) words.pop_back();
  return words;
}

std::string shortcut_of(jobject menu_item) {
  jobject stroke = call<"javax/swing/JMenuItem.getAccelerator()Ljavax/swing/KeyStroke;">(menu_item);
  // By the codes of KeyEvent. Those of letters, digits and some marks are their ASCII.
  static const auto& named = *new std::map<int, const char*>{
      {8, "BackSpace"}, {9, "Tab"},        {10, "Return"}, {27, "Escape"},  {32, "Space"},
      {33, "Page_Up"},  {34, "Page_Down"}, {35, "End"},    {36, "Home"},    {37, "Left"},
      {38, "Up"},       {39, "Right"},     {40, "Down"},   {127, "Delete"}, {155, "Insert"}};
  constexpr int f1 = 112;
  const int code = call<"java/awt/AWTKeyStroke.getKeyCode()I">(stroke);
  const std::string key = named.contains(code)           ? named.at(code)
                          : code >= ',' && code <= ']'   ? std::string(1, static_cast<char>(code))
                          : code >= f1 && code < f1 + 12 ? "F" + std::to_string(code - f1 + 1)
                                                         : "";
  if (key.empty()) return {};
  const int modifiers = call<"java/awt/AWTKeyStroke.getModifiers()I">(stroke);
  std::string keys;
  for (const auto& [mask, name] :
       {std::pair{1 << 7, "Ctrl+"}, {1 << 9, "Alt+"}, {1 << 6, "Shift+"}, {1 << 8, "Meta+"}}) {
    if ((modifiers & mask) != 0) keys += name;
  }
  return keys + key;
}

bool may_have_context_menu(jobject component) {
  return call<"javax/swing/JComponent.getComponentPopupMenu()Ljavax/swing/JPopupMenu;">(component) !=
             nullptr ||
         has_own_mouse_listener(component);
}

}  // namespace dart::probe::swing
