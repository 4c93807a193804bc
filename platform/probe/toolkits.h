#pragma once

#include <array>
#include <string_view>

namespace dart::probe {

struct Toolkit {
  std::string_view name;
  std::string_view library;  // how its file's name starts
  std::string_view adapter;
  bool has_event_thread = false;  // its library polls on a thread of its own, and another handles the events
};

// It reads whatever has no adapter of its own, and is its own library.
inline constexpr Toolkit at_spi{"AT-SPI", "at-spi.so", "at-spi.so", true};

// In order of preference: a Qt or Swing application may load GTK for its theme. An adapter for Quick declines
// an application whose windows are widgets.
inline constexpr auto toolkits = std::to_array<Toolkit>({
    at_spi,
    {"Swing", "libawt_xawt.so", "swing.so", true},
    {"Qt 6 Quick", "libQt6Quick.so", "qt6-quick.so"},
    {"Qt 5 Quick", "libQt5Quick.so", "qt5-quick.so"},
    {"Qt 6 Widgets", "libQt6Widgets.so", "qt6-widgets.so"},
    {"Qt 5 Widgets", "libQt5Widgets.so", "qt5-widgets.so"},
    {"GTK 4", "libgtk-4.so", "gtk4.so"},
    {"GTK 3", "libgtk-3.so", "gtk3.so"},
});

}  // namespace dart::probe
