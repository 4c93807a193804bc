#include "platform/probe/adapters/qt_widgets/classes.h"

#include <cxxabi.h>

#include <QWidget>
#include <array>
#include <cstdlib>
#include <map>
#include <memory>
#include <string_view>
#include <typeinfo>

namespace dart::probe::qt {
namespace {

template <typename Value>
using ByClass = std::pair<const char*, Value>;

// The first that a widget inherits from counts.
constexpr auto kinds = std::to_array<ByClass<Kind>>({
    {"QScrollBar", Kind::decoration},
    {"QSplitterHandle", Kind::decoration},
    {"QSizeGrip", Kind::decoration},
    {"QRubberBand", Kind::decoration},
    {"QFocusFrame", Kind::decoration},
    {"QHeaderView", Kind::decoration},
    {"QTableCornerButton", Kind::decoration},
    {"QDockWidgetTitleButton", Kind::decoration},
    {"QToolBarExtension", Kind::decoration},
    {"QQuickWidget", Kind::quick_scene},
    {"QMenuBar", Kind::menu_bar},
    {"QToolBar", Kind::toolbar},
    {"QDockWidget", Kind::dock},
    {"QMdiSubWindow", Kind::subwindow},
    {"QStatusBar", Kind::status_bar},
    {"QGroupBox", Kind::group_box},
    {"QTabWidget", Kind::tab_widget},
    {"QTabBar", Kind::tab_bar},
    {"QAbstractItemView", Kind::item_view},
    {"QTextEdit", Kind::text_edit},
    {"QPlainTextEdit", Kind::plain_text_edit},
    {"QScrollArea", Kind::scroller},
    {"QMdiArea", Kind::scroller},
    {"QAbstractScrollArea", Kind::scrolled_canvas},
    {"QToolButton", Kind::tool_button},
    {"QPushButton", Kind::push_button},
    {"QCheckBox", Kind::check_box},
    {"QRadioButton", Kind::radio_button},
    {"QAbstractButton", Kind::button},
    {"QComboBox", Kind::combo_box},
    {"QLineEdit", Kind::line_edit},
    {"QAbstractSpinBox", Kind::spin_box},
    {"QAbstractSlider", Kind::slider},
    {"QProgressBar", Kind::progress_bar},
    {"QLCDNumber", Kind::lcd},
    {"QLabel", Kind::label},
});

constexpr auto window_roles = std::to_array<ByClass<Role>>({
    {"QFileDialog", Role::file_dialog},
    {"QFontDialog", Role::font_dialog},
    {"QColorDialog", Role::colour_dialog},
    {"QAbstractPrintDialog", Role::print_dialog},
    {"QPageSetupDialog", Role::print_dialog},
    {"QPrintPreviewDialog", Role::print_dialog},
    {"QMessageBox", Role::message},
    {"QDialog", Role::dialog},
});

template <typename Value, std::size_t size>
Value look_up(const std::array<ByClass<Value>, size>& table, const QWidget* widget, Value otherwise) {
  for (const auto& [name, value] : table) {
    if (widget->inherits(name)) return value;
  }
  return otherwise;
}

// The last two are what PyQt and PySide derive from Qt's classes.
bool is_of_qt(std::string_view name) {
  return (name.size() > 1 && name[0] == 'Q' && name[1] >= 'A' && name[1] <= 'Z') || name.starts_with("sip") ||
         name.ends_with("Wrapper");
}

// A class without Q_OBJECT has only its C++ name.
std::string own_name_of(const QWidget* widget) {
  const std::unique_ptr<char, decltype(&std::free)> demangled(
      abi::__cxa_demangle(typeid(*widget).name(), nullptr, nullptr, nullptr), &std::free);
  for (std::string_view name : {widget->metaObject()->className(), demangled ? demangled.get() : "QWidget"}) {
    name = name.substr(0, name.find('<'));
    name.remove_prefix(name.rfind(':') + 1);
    if (!is_of_qt(name)) return std::string(name);
  }
  return {};
}

}  // namespace

const WidgetClass& class_of(const QWidget* widget) {
  static auto& known = *new std::map<std::pair<const void*, const void*>, WidgetClass>;
  const auto [entry, is_new] = known.try_emplace({widget->metaObject(), &typeid(*widget)});
  if (is_new) {
    entry->second = {look_up(kinds, widget, Kind::other), look_up(window_roles, widget, Role::window),
                     own_name_of(widget)};
  }
  return entry->second;
}

}  // namespace dart::probe::qt
