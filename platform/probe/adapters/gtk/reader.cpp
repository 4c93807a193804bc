#include "platform/probe/adapters/gtk/reader.h"

#include <algorithm>

#include "platform/probe/adapters/gtk/adwaita_dialogs.h"
#include "platform/probe/adapters/gtk/naming.h"
#include "platform/probe/adapters/gtk/owned.h"

namespace dart::probe::gtk {
namespace {

bool is_modal_and_shown(GtkWidget* window) {
  return is_real_window(window) && gtk_widget_get_mapped(window) && gtk_window_get_modal(GTK_WINDOW(window));
}

// The modal window that is no other's parent.
GtkWidget* top_modal_of(const std::vector<GtkWidget*>& windows) {
  GtkWidget* top = nullptr;
  for (GtkWidget* window : windows) {
    const auto is_above = [&](GtkWidget* other) {
      return is_modal_and_shown(other) &&
             gtk_window_get_transient_for(GTK_WINDOW(other)) == GTK_WINDOW(window);
    };
    if (is_modal_and_shown(window) && std::ranges::none_of(windows, is_above)) top = window;
  }
  return top;
}

std::string_view get_window_name(GtkWidget* window) {
  return name_of(window).empty() ? own_class_of(window) : name_of(window);
}

}  // namespace

void Reader::open(Role role, Target target, std::string_view name, protocol::Traits traits) {
  targets_.push_back(std::move(target));
  listing_.open(role, name, traits);
}

bool Reader::open_widget(Role role, GtkWidget* widget, bool shown) {
  open(role, {widget}, name_of(widget), {shown});
  if ((!shown && !options_.hidden) || role == Role::panel) return false;
  listing_.set_flag(Property::disabled, !gtk_widget_is_sensitive(widget));
  if (gtk_widget_get_has_tooltip(widget))
    listing_.set(Property::tip, view_of(text_property(widget, "tooltip-text").get()));
  if (options_.geometry && gtk_widget_get_mapped(widget)) {
    const GdkRectangle box = box_in_window(widget);
    listing_.set(Property::geometry,
                 Text(g_strdup_printf("%dx%d+%d+%d", box.width, box.height, box.x, box.y)).get());
  }
  if (options_.colours) {
    const GdkRGBA colour = colour_of(widget);
    listing_.set(Property::colour, Text(gdk_rgba_to_string(&colour)).get());
  }
  return true;
}

void Reader::read_windows() {
  listing_.version(toolkit_version().get());
  dialog_ids_.begin_listing();
  auto windows = take<GtkWidget>(gtk_window_list_toplevels());
  std::ranges::stable_sort(windows, {}, x_id_of);
  GtkWidget* top_modal = top_modal_of(windows);
  for (GtkWidget* window : windows) {
    if (is_real_window(window)) read_window(window, top_modal);
  }
  read_popups(windows);
}

void Reader::read_window(GtkWidget* window, GtkWidget* top_modal) {
  GtkWidget* wrapped = get_wrapped_dialog(window);
  const Role role = wrapped != nullptr ? get_dialog_role(wrapped) : role_of(window).value_or(Role::window);
  const std::string_view name = is_opaque(role) ? "" : get_window_name(wrapped != nullptr ? wrapped : window);
  const bool shown = gtk_widget_get_mapped(window);
  if (!shown && (!options_.hidden || name.empty())) return;
  targets_.push_back({window});
  listing_.open_window(role, name, {shown}, x_id_of(window));
  auto* frame = GTK_WINDOW(window);
  listing_.set(Property::label, view_of(gtk_window_get_title(frame)));
  listing_.set_flag(Property::modal, gtk_window_get_modal(frame));
  const std::vector<GtkWidget*> dialogs = get_embedded_dialogs(window);
  const bool is_blocked = shown && top_modal != nullptr && window != top_modal;
  const bool is_active = top_modal != nullptr ? window == top_modal : gtk_window_is_active(frame);
  listing_.set_flag(Property::blocked, is_blocked || !dialogs.empty());
  listing_.set_flag(Property::active, is_active && dialogs.empty());
  listing_.set_flag(Property::resizable, role == Role::window && gtk_window_get_resizable(frame));
  read_version(wrapped != nullptr ? wrapped : window);
  if (is_opaque(role)) {
    read_opaque_dialog(window, role);
  } else {
    read_children(window, shown);
  }
  listing_.close();

  for (GtkWidget* dialog : dialogs) {
    const bool is_top = dialog == dialogs.back();
    read_embedded_dialog(dialog, x_id_of(window), is_blocked || !is_top, is_active && is_top);
  }
}

void Reader::read_embedded_dialog(GtkWidget* dialog, std::uint32_t host_window, bool is_blocked,
                                  bool is_active) {
  targets_.push_back({dialog});
  listing_.open_window(get_dialog_role(dialog), get_window_name(dialog), {},
                       dialog_ids_.get_id(dialog, host_window));
  listing_.set(Property::label, view_of(text_property(dialog, "title").get()));
  listing_.set_flag(Property::modal, true);
  listing_.set_flag(Property::blocked, is_blocked);
  listing_.set_flag(Property::active, is_active);
  read_version(dialog);
  read_children(dialog, true);
  listing_.close();
}

void Reader::read_version(GtkWidget* dialog) {
  if (GTK_IS_ABOUT_DIALOG(dialog) || is_a(dialog, "AdwAboutWindow") || is_a(dialog, "AdwAboutDialog"))
    listing_.version(view_of(text_property(dialog, "version").get()));
}

void Reader::read_popup(GtkWidget* popup) {
  if (std::ranges::find(popups_read_, popup) != popups_read_.end()) return;
  open(Role::popup, {popup}, {}, {});
  read_menu_contents(popup, true);
  listing_.close();
}

void Reader::read_opaque_dialog(GtkWidget* dialog, Role role) {
  if (role == Role::print_dialog) return;
  listing_.set_flag(Property::answerable, GTK_IS_FONT_CHOOSER(dialog) || GTK_IS_COLOR_CHOOSER(dialog));
  if (role == Role::file_dialog) {
    const GtkFileChooserAction action = gtk_file_chooser_get_action(GTK_FILE_CHOOSER(dialog));
    listing_.set_flag(Property::saves, action == GTK_FILE_CHOOSER_ACTION_SAVE);
    listing_.set_flag(Property::folders, action >= GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER);
    read_file_dialog_extras(dialog);
  }
  for (const int response : {GTK_RESPONSE_ACCEPT, GTK_RESPONSE_OK, GTK_RESPONSE_YES, GTK_RESPONSE_APPLY}) {
    GtkWidget* button = gtk_dialog_get_widget_for_response(GTK_DIALOG(dialog), response);
    if (button == nullptr) continue;
    open(Role::button, {button}, "accept", {});
    listing_.close();
    return;
  }
}

void Reader::read_children(GtkWidget* parent, bool shown) {
  for (GtkWidget* child : children_of(parent)) read(child, shown && is_shown_in_parent(child));
}

void Reader::read(GtkWidget* widget, bool shown) {
  const std::optional<Role> role = role_of(widget);
  if (!role || is_embedded_dialog(widget)) return;
  switch (*role) {
    case Role::popup:
      if (gtk_widget_get_mapped(widget)) popovers_.push_back(widget);
      return;
    case Role::menu_item:
      return read_menu_item(widget, shown);
    case Role::tab:
      return read_notebook(GTK_NOTEBOOK(widget), shown);
    case Role::panel:
    case Role::group:
    case Role::toolbar:
      return read_container(widget, *role, shown);
    case Role::menu:
    case Role::button:
    case Role::toggle:
    case Role::checkbox:
    case Role::radio:
      return read_button(widget, *role, shown);
    default:
      return read_control(widget, *role, shown);
  }
}

void Reader::read_notebook(GtkNotebook* notebook, bool shown) {
  const bool has_tabs = gtk_notebook_get_show_tabs(notebook);
  for (int index = 0; index < gtk_notebook_get_n_pages(notebook); ++index) {
    GtkWidget* page = gtk_notebook_get_nth_page(notebook, index);
    GtkWidget* tab = gtk_notebook_get_tab_label(notebook, page);
    const bool current = index == gtk_notebook_get_current_page(notebook);
    const bool holds_document =
        tab == nullptr || !GTK_IS_LABEL(tab) || gtk_notebook_get_tab_reorderable(notebook, page);
    open(Role::tab, {GTK_WIDGET(notebook), Target::Part::tab, index}, {},
         {shown && gtk_widget_get_visible(page) && (has_tabs || current), holds_document});
    listing_.set(Property::label, label_of(tab));
    listing_.set_flag(Property::selected, current);
    listing_.set_flag(Property::disabled, !gtk_widget_is_sensitive(GTK_WIDGET(notebook)));
    listing_.set_flag(Property::read_only, !has_tabs);
    if (tab != nullptr && !GTK_IS_LABEL(tab)) read(tab, shown && has_tabs);
    if (current || options_.hidden) read(page, shown && current);
    listing_.close();
  }
  for (const GtkPackType end : {GTK_PACK_START, GTK_PACK_END}) {
    if (GtkWidget* extra = gtk_notebook_get_action_widget(notebook, end))
      read(extra, gtk_widget_get_mapped(extra));
  }
}

}  // namespace dart::probe::gtk
