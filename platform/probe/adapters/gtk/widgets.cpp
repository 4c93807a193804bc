#include "platform/probe/adapters/gtk/widgets.h"

#include <algorithm>
#include <array>
#include <map>
#include <string_view>

namespace dart::probe::gtk {
namespace {

constexpr auto shared_roles = std::to_array<ByClass>({
    {"GtkFileChooserDialog", Role::file_dialog},
    {"GtkFontChooserDialog", Role::font_dialog},
    {"GtkColorChooserDialog", Role::colour_dialog},
    {"GtkPrintUnixDialog", Role::print_dialog},
    {"GtkPageSetupUnixDialog", Role::print_dialog},
    {"GtkAppChooserDialog", Role::print_dialog},
    {"GtkMessageDialog", Role::message},
    {"GtkDialog", Role::dialog},
    {"GtkAssistant", Role::dialog},
    {"GtkWindow", Role::window},
    {"GtkScrollbar", {}},
    {"GtkFileChooserWidget", {}},
    {"GtkFontChooserWidget", {}},
    {"GtkColorChooserWidget", {}},
    {"GtkPopover", Role::popup},
    {"GtkMenuButton", Role::menu},
    {"GtkCheckButton", Role::checkbox},
    {"GtkToggleButton", Role::toggle},
    {"GtkSwitch", Role::toggle},
    {"GtkButton", Role::button},
    {"GtkComboBox", Role::combo},
    {"GtkSpinButton", Role::spin},
    {"GtkEntry", Role::field},
    {"GtkTextView", Role::editor},
    {"GtkRange", Role::slider},
    {"GtkProgressBar", Role::progress},
    {"GtkLevelBar", Role::progress},
    {"GtkLabel", Role::label},
    {"GtkTreeView", Role::list},
    {"GtkIconView", Role::list},
    {"GtkListBox", Role::list},
    {"GtkFlowBox", Role::list},
    {"GtkDrawingArea", Role::canvas},
    {"GtkGLArea", Role::canvas},
    {"GtkCalendar", Role::canvas},
    {"GtkNotebook", Role::tab},
    {"GtkFrame", Role::group},
    {"GtkExpander", Role::group},
});

const ByClass* nearest_row(std::span<const ByClass> version_roles, GType type) {
  for (; type != G_TYPE_INVALID; type = g_type_parent(type)) {
    const std::string_view name = g_type_name(type);
    for (const auto rows : {version_roles, std::span<const ByClass>(shared_roles)}) {
      const auto found = std::ranges::find(rows, name, &ByClass::name);
      if (found != rows.end()) return &*found;
    }
  }
  return nullptr;
}

}  // namespace

const ByClass* look_up(std::span<const ByClass> version_roles, GtkWidget* widget) {
  static auto& known = *new std::map<GType, const ByClass*>;
  const auto [entry, is_new] = known.try_emplace(G_OBJECT_TYPE(widget));
  if (is_new) entry->second = nearest_row(version_roles, entry->first);
  return entry->second;
}

}  // namespace dart::probe::gtk
