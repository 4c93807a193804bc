// The adapter for Qt Quick, built once for Qt 5 and once for Qt 6.
#include <algorithm>

#include "platform/probe/adapters/qt/qt_adapter.h"
#include "platform/probe/adapters/qt_quick/press_check.h"
#include "platform/probe/adapters/qt_quick/reader.h"

namespace dart::probe::quick {
namespace {

class QuickAdapter final : public qt::QtAdapter {
 public:
  [[nodiscard]] bool has_window() override { return !shown_windows().empty(); }

  void list(Listing& listing, const protocol::ListOptions& options) override {
    targets_.clear();
    if (qGuiApp != nullptr) Reader(listing, options, targets_, dialogs_).read_windows();
  }

  protocol::Place locate(std::uint32_t item) override { return quick::locate(targets_[item]); }

  bool take_missed_press() override { return quick::take_missed_press(); }

  void focus(std::uint32_t item) override { targets_[item].item->forceActiveFocus(); }

  void choose(std::uint32_t item, const char* path) override {
    quick::choose_file(targets_[item].item, QUrl::fromLocalFile(QString::fromUtf8(path)));
  }

 private:
  std::vector<Target> targets_;
  EmbeddedDialogIds dialogs_;
};

// A QApplication may show either kind of window.
bool is_quick_application() {
  if (!qGuiApp->inherits("QApplication")) return true;
  const auto is_widget = [](const QWindow* window) {
    return window->isVisible() && window->inherits("QWidgetWindow");
  };
  return !shown_windows().empty() && std::ranges::none_of(QGuiApplication::topLevelWindows(), is_widget);
}

}  // namespace

}  // namespace dart::probe::quick

DART_CI_ADAPTER {
  using namespace dart::probe;
  return qt::has_started<QGuiApplication>() && quick::is_quick_application() ? new quick::QuickAdapter
                                                                             : nullptr;
}
