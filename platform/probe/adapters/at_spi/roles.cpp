#include <map>

#include "platform/probe/adapters/at_spi/tree.h"

namespace dart::probe::atspi {
namespace {

// Newer than the headers of Debian 12.
constexpr int switch_kind = 130;

const auto& roles = *new std::map<int, std::optional<Role>>{
    {ATSPI_ROLE_PUSH_BUTTON, Role::button},
    {ATSPI_ROLE_PUSH_BUTTON_MENU, Role::button},
    {ATSPI_ROLE_LINK, Role::button},
    {ATSPI_ROLE_TOGGLE_BUTTON, Role::toggle},
    {switch_kind, Role::toggle},
    {ATSPI_ROLE_CHECK_BOX, Role::checkbox},
    {ATSPI_ROLE_RADIO_BUTTON, Role::radio},
    {ATSPI_ROLE_PAGE_TAB, Role::tab},
    {ATSPI_ROLE_COMBO_BOX, Role::combo},
    {ATSPI_ROLE_PASSWORD_TEXT, Role::password},
    {ATSPI_ROLE_SPIN_BUTTON, Role::spin},
    {ATSPI_ROLE_SLIDER, Role::slider},
    {ATSPI_ROLE_DIAL, Role::slider},
    {ATSPI_ROLE_PROGRESS_BAR, Role::progress},
    {ATSPI_ROLE_LEVEL_BAR, Role::progress},
    {ATSPI_ROLE_LABEL, Role::label},
    {ATSPI_ROLE_STATIC, Role::label},
    {ATSPI_ROLE_CANVAS, Role::canvas},
    {ATSPI_ROLE_DRAWING_AREA, Role::canvas},
    {ATSPI_ROLE_CALENDAR, Role::canvas},
    {ATSPI_ROLE_TERMINAL, Role::canvas},
    {ATSPI_ROLE_TOOL_BAR, Role::toolbar},
    {ATSPI_ROLE_LIST_BOX, Role::list},
    {ATSPI_ROLE_TREE, Role::list},
    {ATSPI_ROLE_INVALID, {}},
    {ATSPI_ROLE_SCROLL_BAR, {}},
    {ATSPI_ROLE_SEPARATOR, {}},
    {ATSPI_ROLE_TEAROFF_MENU_ITEM, {}},
    {ATSPI_ROLE_TOOL_TIP, {}},
    {ATSPI_ROLE_IMAGE, {}},
    {ATSPI_ROLE_ICON, {}},
};

std::optional<Role> role_of_window(AtspiRole kind) {
  switch (kind) {
    case ATSPI_ROLE_FRAME:
      return Role::window;
    case ATSPI_ROLE_DIALOG:
      return Role::dialog;
    case ATSPI_ROLE_ALERT:
      return Role::message;
    case ATSPI_ROLE_FILE_CHOOSER:
      return Role::file_dialog;
    case ATSPI_ROLE_FONT_CHOOSER:
      return Role::font_dialog;
    case ATSPI_ROLE_COLOR_CHOOSER:
      return Role::colour_dialog;
    case ATSPI_ROLE_TOOL_TIP:
      return std::nullopt;
    // A plain Qt widget may be a window. Which of these are popups, the X server tells.
    default:
      return Role::window;
  }
}

bool is_item_kind(AtspiRole kind) {
  return kind == ATSPI_ROLE_MENU_ITEM || kind == ATSPI_ROLE_CHECK_MENU_ITEM ||
         kind == ATSPI_ROLE_RADIO_MENU_ITEM;
}

}  // namespace

bool is_popup_kind(AtspiRole kind) { return kind == ATSPI_ROLE_MENU || kind == ATSPI_ROLE_POPUP_MENU; }

std::optional<Role> role_of(const Node& node) {
  const Node& parent = *node.parent;
  if (parent.parent == nullptr) return role_of_window(node.kind);
  if (node.menu != nullptr && node.menu->role == Role::combo) {
    if (is_item_kind(node.kind) || node.kind == ATSPI_ROLE_LIST_ITEM) return Role::option;
    if (is_popup_kind(node.kind) || node.kind == ATSPI_ROLE_LIST || node.kind == ATSPI_ROLE_LIST_BOX)
      return Role::panel;
  }
  if (parent.role == Role::list && node.kind != ATSPI_ROLE_SCROLL_BAR) return Role::row;
  // A page's menus are drawn in it, and may be there for good.
  if (is_item_kind(node.kind)) return node.in_document ? Role::button : Role::menu_item;
  // In GTK, the item that opens a menu is the menu. Elsewhere the menu is its child.
  if (node.kind == ATSPI_ROLE_MENU && !node.in_document &&
      (parent.kind == ATSPI_ROLE_MENU_BAR || parent.kind == ATSPI_ROLE_MENU))
    return Role::menu;
  if (node.kind == ATSPI_ROLE_TEXT || node.kind == ATSPI_ROLE_ENTRY)
    return node.is(ATSPI_STATE_MULTI_LINE) ? Role::editor : Role::field;
  // A page's labels, lists and tables only lay out what is in them.
  if (node.kind == ATSPI_ROLE_LIST || node.kind == ATSPI_ROLE_TABLE || node.kind == ATSPI_ROLE_TREE_TABLE)
    return node.in_document ? Role::panel : Role::list;
  if (node.kind == ATSPI_ROLE_LABEL && node.in_document) return Role::panel;
  if (node.kind == ATSPI_ROLE_DIALOG || node.kind == ATSPI_ROLE_GROUPING) return Role::group;
  const auto known = roles.find(node.kind);
  return known == roles.end() ? Role::panel : known->second;
}

}  // namespace dart::probe::atspi
