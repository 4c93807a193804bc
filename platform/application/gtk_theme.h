#pragma once

#include <string_view>

namespace dart {

// A plain theme. Matching Adwaita's rules and rendering its pictures would take a third of each test's time.
// Every part that can be clicked or dragged gets a size, and the usual named colours are there.
inline constexpr std::string_view gtk_theme = R"(
@define-color theme_bg_color #f2f2f1;
@define-color theme_fg_color #222;
@define-color theme_base_color #fff;
@define-color theme_text_color #222;
@define-color theme_selected_bg_color #3674c9;
@define-color theme_selected_fg_color #fff;
@define-color insensitive_bg_color #f2f2f1;
@define-color insensitive_fg_color #999;
@define-color borders #b5b5b2;
@define-color warning_color #f57900;
@define-color error_color #c00;
@define-color success_color #2a8a4a;
.background, menu, popover { background-color: #f2f2f1; color: #222; }
.view, text, entry, spinbutton, list { background-color: #fff; }
menu, popover, frame > border, scrolledwindow.frame, notebook > stack { border: 1px solid #b5b5b2; }
button, entry, spinbutton, tab, switch { border: 1px solid #b5b5b2; border-radius: 3px; }
button, entry, tab { min-width: 16px; min-height: 18px; padding: 3px 7px; }
button { background-color: #e6e6e4; }
menuitem, modelbutton, row { min-width: 24px; min-height: 16px; padding: 3px 6px; }
separator { min-width: 1px; min-height: 1px; background-color: #b5b5b2; }
check, radio { min-width: 11px; min-height: 11px; margin: 0 4px; border: 1px solid #777; -gtk-icon-source: none; }
radio { border-radius: 7px; }
arrow { min-width: 12px; min-height: 12px; }
slider, trough, progress, block { min-width: 8px; min-height: 8px; }
trough { background-color: #dcdcda; }
slider { background-color: #8a8a88; }
switch > slider { min-width: 20px; min-height: 18px; }
button:checked, tab:checked { background-color: #c9d6e8; }
check:checked, radio:checked, switch:checked, progress, selection, :selected, menuitem:hover {
  background-color: #3674c9; color: #fff;
}
label:disabled, entry:disabled { color: #999; }
)";

}  // namespace dart
