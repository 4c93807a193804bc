#include "platform/display/keyboard.h"

#include <X11/keysym.h>
#include <xcb/xtest.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <span>

#include "engine/support/text.h"

namespace dart {
namespace {

// As Qt and GTK spell them.
const std::map<std::string_view, xcb_keysym_t> named_keys{
    {"Ctrl", XK_Control_L},
    {"Shift", XK_Shift_L},
    {"Alt", XK_Alt_L},
    {"Meta", XK_Super_L},
    {"Return", XK_Return},
    {"Enter", XK_Return},
    {"Escape", XK_Escape},
    {"Esc", XK_Escape},
    {"Tab", XK_Tab},
    {"Space", XK_space},
    {"space", XK_space},
    {"BackSpace", XK_BackSpace},
    {"Backspace", XK_BackSpace},
    {"Delete", XK_Delete},
    {"Del", XK_Delete},
    {"Insert", XK_Insert},
    {"Ins", XK_Insert},
    {"Home", XK_Home},
    {"End", XK_End},
    {"Left", XK_Left},
    {"Right", XK_Right},
    {"Up", XK_Up},
    {"Down", XK_Down},
    {"Page_Up", XK_Page_Up},
    {"PgUp", XK_Page_Up},
    {"Page_Down", XK_Page_Down},
    {"PgDown", XK_Page_Down},
};

xcb_keysym_t symbol_of(char32_t character) {
  if (character == '\n') return XK_Return;
  if (character == '\t') return XK_Tab;
  constexpr xcb_keysym_t unicode = 0x1000000;
  return character < 0x100 ? character : unicode + character;
}

xcb_keysym_t symbol_named(std::string_view name) {
  if (const auto named = named_keys.find(name); named != named_keys.end()) return named->second;
  if (name.size() == 1) return std::tolower(static_cast<unsigned char>(name.front()));
  int number = 0;
  if (name.starts_with('F')) std::from_chars(name.data() + 1, name.data() + name.size(), number);
  return number >= 1 && number <= 12 ? XK_F1 + number - 1 : XCB_NO_SYMBOL;
}

}  // namespace

Keyboard::Keyboard(const XConnection& x, std::string_view usual_text) : x_(x) {
  // The first key makes the server switch keyboards, which has every client read the whole map again.
  const xcb_setup_t* setup = xcb_get_setup(x.get());
  stroke({setup->min_keycode});
  const int count = setup->max_keycode - setup->min_keycode + 1;
  const auto map = x.ask(xcb_get_keyboard_mapping, xcb_get_keyboard_mapping_reply, setup->min_keycode, count);
  if (!map) return;
  const std::span symbols(xcb_get_keyboard_mapping_keysyms(map.get()), map->length);
  for (const int level : {0, 1}) {
    for (int index = 1; index < count; ++index) {
      const auto code = static_cast<xcb_keycode_t>(setup->min_keycode + index);
      const auto of_key = symbols.subspan(static_cast<std::size_t>(index) * map->keysyms_per_keycode, 2);
      if (of_key[level] != XCB_NO_SYMBOL) keys_.try_emplace(of_key[level], Key{code, level == 1});
      if (level == 0 && of_key[0] == XCB_NO_SYMBOL && of_key[1] == XCB_NO_SYMBOL) spare_.push_back(code);
    }
  }
  for (const char32_t character : code_points(usual_text)) {
    if (spare_.size() < 2 || !keys_.try_emplace(symbol_of(character), Key{spare_.back()}).second) continue;
    assign(spare_.back(), symbol_of(character));
    spare_.pop_back();
  }
}

void Keyboard::assign(xcb_keycode_t code, xcb_keysym_t symbol) const {
  const std::array symbols{symbol, symbol};
  xcb_change_keyboard_mapping(x_.get(), 1, code, symbols.size(), symbols.data());
}

void Keyboard::stroke(const std::vector<xcb_keycode_t>& codes) const {
  const auto fake = [&](int type, xcb_keycode_t code) {
    xcb_test_fake_input(x_.get(), type, code, XCB_CURRENT_TIME, XCB_NONE, 0, 0, 0);
  };
  for (const xcb_keycode_t code : codes) fake(XCB_KEY_PRESS, code);
  for (auto code = codes.rbegin(); code != codes.rend(); ++code) fake(XCB_KEY_RELEASE, *code);
}

std::vector<xcb_keycode_t> Keyboard::codes_for(Key key) const {
  return key.shifted ? std::vector{keys_.at(XK_Shift_L).code, key.code} : std::vector{key.code};
}

std::vector<xcb_keycode_t> Keyboard::codes_for(std::string_view chord) const {
  std::vector<xcb_keycode_t> codes;
  while (!chord.empty()) {
    // The key itself may be a plus sign.
    const std::string_view name = chord.substr(0, chord.find('+', 1));
    chord.remove_prefix(std::min(name.size() + 1, chord.size()));
    const auto key = keys_.find(symbol_named(name));
    if (key == keys_.end()) return {};
    for (const xcb_keycode_t code : codes_for(key->second)) {
      if (std::ranges::find(codes, code) == codes.end()) codes.push_back(code);
    }
  }
  return codes;
}

void Keyboard::type(std::string_view text, const std::function<void()>& let_application_read) const {
  for (const char32_t character : code_points(text)) {
    if (const auto key = keys_.find(symbol_of(character)); key != keys_.end()) {
      stroke(codes_for(key->second));
    } else if (!spare_.empty()) {
      assign(spare_.front(), symbol_of(character));
      let_application_read();
      stroke({spare_.front()});
      let_application_read();
    }
  }
}

bool Keyboard::press(std::string_view chords) const {
  std::vector<std::vector<xcb_keycode_t>> strokes;
  while (!chords.empty()) {
    const std::string_view chord = chords.substr(0, chords.find(", ", 1));
    chords.remove_prefix(std::min(chord.size() + 2, chords.size()));
    if (strokes.emplace_back(codes_for(chord)).empty()) return false;
  }
  for (const auto& codes : strokes) stroke(codes);
  return true;
}

}  // namespace dart
