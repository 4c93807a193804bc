#include "platform/spy/key_reader.h"

#include <xkbcommon/xkbcommon-compose.h>
#include <xkbcommon/xkbcommon-x11.h>

#include <array>
#include <cctype>
#include <map>

#include "engine/support/error.h"

namespace dart {
namespace {

template <typename Thing>
using Counted = std::unique_ptr<Thing, void (*)(Thing*)>;

// Empty for a key that no test can press.
std::string key_name(xkb_keysym_t symbol) {
  static const std::map<xkb_keysym_t, std::string> names{{XKB_KEY_Return, "Return"},
                                                         {XKB_KEY_KP_Enter, "Return"},
                                                         {XKB_KEY_Escape, "Escape"},
                                                         {XKB_KEY_Tab, "Tab"},
                                                         {XKB_KEY_ISO_Left_Tab, "Tab"},
                                                         {XKB_KEY_space, "Space"},
                                                         {XKB_KEY_BackSpace, "BackSpace"},
                                                         {XKB_KEY_Delete, "Delete"},
                                                         {XKB_KEY_Insert, "Insert"},
                                                         {XKB_KEY_Home, "Home"},
                                                         {XKB_KEY_End, "End"},
                                                         {XKB_KEY_Left, "Left"},
                                                         {XKB_KEY_Right, "Right"},
                                                         {XKB_KEY_Up, "Up"},
                                                         {XKB_KEY_Down, "Down"},
                                                         {XKB_KEY_Page_Up, "Page_Up"},
                                                         {XKB_KEY_Page_Down, "Page_Down"}};
  if (const auto name = names.find(symbol); name != names.end()) return name->second;
  if (symbol >= XKB_KEY_F1 && symbol <= XKB_KEY_F12) return "F" + std::to_string(symbol - XKB_KEY_F1 + 1);
  const auto character = static_cast<int>(xkb_keysym_to_utf32(symbol));
  return character > ' ' && character <= '~' ? std::string(1, static_cast<char>(std::toupper(character)))
                                             : "";
}

std::string chord_of(xkb_keysym_t symbol, std::uint16_t modifiers) {
  const std::string key = key_name(symbol);
  if (key.empty()) return {};
  // A sign such as `!` already says that Shift is down.
  const bool is_sign = key.size() == 1 && std::isalpha(static_cast<unsigned char>(key.front())) == 0;
  return std::string((modifiers & XCB_MOD_MASK_CONTROL) != 0 ? "Ctrl+" : "") +
         ((modifiers & XCB_MOD_MASK_1) != 0 ? "Alt+" : "") +
         ((modifiers & XCB_MOD_MASK_SHIFT) != 0 && !is_sign ? "Shift+" : "") + key;
}

}  // namespace

struct KeyReader::Library {
  Counted<xkb_context> context{xkb_context_new(XKB_CONTEXT_NO_DEFAULT_INCLUDES), xkb_context_unref};
  Counted<xkb_compose_table> table{
      xkb_compose_table_new_from_locale(context.get(), "en_US.UTF-8", XKB_COMPOSE_COMPILE_NO_FLAGS),
      xkb_compose_table_unref};
  // Null on a machine without X11's locale files.
  Counted<xkb_compose_state> composing{
      table ? xkb_compose_state_new(table.get(), XKB_COMPOSE_STATE_NO_FLAGS) : nullptr,
      xkb_compose_state_unref};
};

KeyReader::KeyReader(xcb_connection_t* display) : display_(display), library_(std::make_unique<Library>()) {
  if (xkb_x11_setup_xkb_extension(display, XKB_X11_MIN_MAJOR_XKB_VERSION, XKB_X11_MIN_MINOR_XKB_VERSION,
                                  XKB_X11_SETUP_XKB_EXTENSION_NO_FLAGS, nullptr, nullptr, nullptr,
                                  nullptr) == 0)
    throw Error("your display has no XKB extension, so its keys cannot be read: use another");
}

KeyReader::~KeyReader() = default;

std::optional<Gesture> KeyReader::read(const xcb_key_press_event_t& press) {
  // Read for each key, since the user may change the layout at any time.
  const Counted<xkb_keymap> layout(
      xkb_x11_keymap_new_from_device(library_->context.get(), display_,
                                     xkb_x11_get_core_keyboard_device_id(display_),
                                     XKB_KEYMAP_COMPILE_NO_FLAGS),
      xkb_keymap_unref);
  if (!layout) return std::nullopt;
  const Counted<xkb_state> state(xkb_state_new(layout.get()), xkb_state_unref);
  constexpr int group_shift = 13;
  xkb_state_update_mask(state.get(), press.state & 0xff, 0, 0, 0, 0, press.state >> group_shift & 3);
  xkb_keysym_t symbol = xkb_state_key_get_one_sym(state.get(), press.detail);

  if (xkb_compose_state* composing = library_->composing.get()) {
    xkb_compose_state_feed(composing, symbol);
    const xkb_compose_status status = xkb_compose_state_get_status(composing);
    if (status == XKB_COMPOSE_COMPOSING) return std::nullopt;
    if (status == XKB_COMPOSE_COMPOSED) symbol = xkb_compose_state_get_one_sym(composing);
    xkb_compose_state_reset(composing);
  }
  Gesture gesture{.kind = Gesture::Kind::key, .chord = chord_of(symbol, press.state)};
  const char32_t character = xkb_keysym_to_utf32(symbol);
  if (character >= ' ' && symbol != XKB_KEY_Delete &&
      (press.state & (XCB_MOD_MASK_CONTROL | XCB_MOD_MASK_1)) == 0) {
    std::array<char, 8> text{};
    xkb_keysym_to_utf8(symbol, text.data(), text.size());
    gesture.text = text.data();
  }
  return gesture.chord.empty() && gesture.text.empty() ? std::nullopt : std::optional(gesture);
}

}  // namespace dart
