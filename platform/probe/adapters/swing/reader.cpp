#include "platform/probe/adapters/swing/reader.h"

#include "platform/probe/adapters/swing/components.h"
#include "platform/probe/adapters/swing/java.h"

namespace dart::probe::swing {

using namespace java;

void Reader::open(Role role, const Target& target, std::string_view name, protocol::Traits traits) {
  targets_.push_back(target);
  listing_.open(role, name, traits);
}

void Reader::set_disabled(jobject component) {
  listing_.set_flag(Property::disabled, !call<"java/awt/Component.isEnabled()Z">(component));
}

bool Reader::open_component(Role role, jobject component, bool shown) {
  open(role, {component}, name_of(component), {shown});
  if ((!shown && !options_.hidden) || role == Role::panel) return false;
  set_disabled(component);
  if (options_.geometry && is_showing(component)) {
    const Box box = box_in_window(component);
    listing_.set(Property::geometry, geometry_text(box.width, box.height, box.x, box.y));
  }
  if (options_.colours)
    listing_.set(Property::colour, text<"java/awt/Component.getForeground()Ljava/awt/Color;">(component));
  return true;
}

void Reader::read_windows() {
  listing_.version(system_property("java.version"));
  for (jobject window : real_windows()) read_window(window);
  read_context_menu();
}

void Reader::read_window(jobject window) {
  const Role role = role_of_window(window);
  const std::string name = is_opaque(role) ? "" : name_of(window);
  const bool shown = is_showing(window);
  if (!shown && (!options_.hidden || name.empty())) return;
  targets_.push_back({window});
  listing_.open_window(role, name, {shown}, x_id_of(window));
  listing_.version(text<"java/lang/Package.getImplementationVersion()Ljava/lang/String;">(
      is_own(window) ? call<"java/lang/Class.getPackage()Ljava/lang/Package;">(class_of(window)) : nullptr));
  listing_.set(Property::label, text<"java/awt/Frame.getTitle()Ljava/lang/String;">(window) +
                                    text<"java/awt/Dialog.getTitle()Ljava/lang/String;">(window));
  listing_.set_flag(Property::modal, call<"java/awt/Dialog.isModal()Z">(window));
  listing_.set_flag(Property::blocked, call<"java/awt/Window.isModalBlocked()Z">(window));
  listing_.set_flag(Property::active, call<"java/awt/Window.isActive()Z">(window));
  listing_.set_flag(Property::resizable, call<"java/awt/Frame.isResizable()Z">(window));
  is_opaque(role) ? read_opaque_dialog(window, role) : read_children(window, shown);
  listing_.close();
}

void Reader::read_opaque_dialog(jobject dialog, Role role) {
  jobject button = nullptr;
  if (role == Role::colour_dialog) {
    button = call<"javax/swing/JRootPane.getDefaultButton()Ljavax/swing/JButton;">(
        call<"javax/swing/JDialog.getRootPane()Ljavax/swing/JRootPane;">(dialog));
  } else if (role == Role::file_dialog) {
    constexpr int open_dialog = 0;
    constexpr int directories_only = 1;
    jobject chooser = content_of(dialog);
    listing_.set_flag(Property::saves,
                      call<"javax/swing/JFileChooser.getDialogType()I">(chooser) != open_dialog);
    listing_.set_flag(Property::folders,
                      call<"javax/swing/JFileChooser.getFileSelectionMode()I">(chooser) == directories_only);
    button = call<
        "javax/swing/plaf/FileChooserUI.getDefaultButton(Ljavax/swing/JFileChooser;)Ljavax/swing/JButton;">(
        call<"javax/swing/JFileChooser.getUI()Ljavax/swing/plaf/FileChooserUI;">(chooser), chooser);
  }
  if (button == nullptr) return;
  open(Role::button, {button}, "accept", {});
  listing_.close();
}

void Reader::read_context_menu() {
  const auto path =
      elements_of(call<"javax/swing/MenuSelectionManager.getSelectedPath()[Ljavax/swing/MenuElement;">(
          call_static<
              "javax/swing/MenuSelectionManager.defaultManager()Ljavax/swing/MenuSelectionManager;">()));
  if (path.empty() || !is_a<"javax/swing/JPopupMenu">(path[0]) ||
      is_a<"javax/swing/plaf/basic/ComboPopup">(path[0]))
    return;
  open(Role::popup, {path[0]}, {}, {});
  listing_.set_flag(Property::open, true);
  read_children(path[0], true);
  listing_.close();
}

void Reader::read_children(jobject parent, bool shown) {
  for (jobject child : children_of(parent)) read(child, shown);
}

void Reader::read(jobject component, bool shown) {
  const std::optional<Role> role = component == nullptr ? std::nullopt : role_of(component);
  if (!role) return;
  shown = shown && is_visible(component);
  if (role == Role::tab) return read_tabs(component, shown);
  const bool is_container = role == Role::panel || role == Role::group || role == Role::toolbar;
  is_container ? read_container(component, *role, shown) : read_control(component, *role, shown);
}

void Reader::read_container(jobject component, Role role, bool shown) {
  const std::string title =
      role == Role::group
          ? text<"javax/swing/JInternalFrame.getTitle()Ljava/lang/String;">(component)
          : text<"javax/swing/border/TitledBorder.getTitle()Ljava/lang/String;">(
                call<"javax/swing/JComponent.getBorder()Ljavax/swing/border/Border;">(component));
  if (role == Role::panel && !title.empty()) role = Role::group;
  const bool wanted = open_component(role, component, shown) || role == Role::panel;
  listing_.set(Property::label, plain(title));
  if (wanted) read_children(component, shown);
  listing_.close();
}

void Reader::read_tabs(jobject pane, bool shown) {
  const int current = call<"javax/swing/JTabbedPane.getSelectedIndex()I">(pane);
  for (int index = 0; index < call<"javax/swing/JTabbedPane.getTabCount()I">(pane); ++index) {
    // A tab with a face of its own most often has a close button, and a document behind it.
    jobject face = call<"javax/swing/JTabbedPane.getTabComponentAt(I)Ljava/awt/Component;">(pane, index);
    open(Role::tab, {pane, index}, {}, {shown, face != nullptr});
    listing_.set(Property::label,
                 plain(text<"javax/swing/JTabbedPane.getTitleAt(I)Ljava/lang/String;">(pane, index)));
    listing_.set_flag(Property::selected, index == current);
    listing_.set_flag(Property::disabled, !call<"java/awt/Component.isEnabled()Z">(pane) ||
                                              !call<"javax/swing/JTabbedPane.isEnabledAt(I)Z">(pane, index));
    read(face, shown);
    if (index == current || options_.hidden)
      read(call<"javax/swing/JTabbedPane.getComponentAt(I)Ljava/awt/Component;">(pane, index), shown);
    listing_.close();
  }
}

}  // namespace dart::probe::swing
