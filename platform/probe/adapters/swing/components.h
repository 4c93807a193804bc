#pragma once

#include <jni.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/gui/vocabulary.h"

// What there is to know of any component, whatever it is listed as.
namespace dart::probe::swing {

// None for what is not listed.
std::optional<Role> role_of(jobject component);
Role role_of_window(jobject window);

std::vector<jobject> children_of(jobject component);
bool is_visible(jobject component);
bool is_showing(jobject component);

// The frames and dialogs, in the order in which they were made. Popups and splash screens are neither.
std::vector<jobject> real_windows();
std::uint32_t x_id_of(jobject window);
// The chooser or option pane that a dialog was made for: the first thing in it.
jobject content_of(jobject window);

// What `setName` gave it; for a window, failing that, its class if that is the application's.
std::string name_of(jobject component);
// The words on it; else its tooltip, or the name of its icon's file.
std::string label_of(jobject component);
// The words of the label that stands for it.
std::string caption_of(jobject component);
// Without the markup, if it is HTML.
std::string plain(std::string text);
std::string shortcut_of(jobject menu_item);

bool may_have_context_menu(jobject component);

}  // namespace dart::probe::swing
