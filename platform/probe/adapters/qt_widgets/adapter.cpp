// The adapter for Qt Widgets, built once for Qt 5 and once for Qt 6.
#include "platform/probe/adapter.h"

#include <QApplication>
#include <QColorDialog>
#include <QFontDialog>
#include <QLineEdit>
#include <algorithm>

#include "platform/probe/adapters/qt/qt_adapter.h"
#include "platform/probe/adapters/qt_widgets/painting.h"
#include "platform/probe/adapters/qt_widgets/press_check.h"
#include "platform/probe/adapters/qt_widgets/reader.h"

namespace dart::probe::qt {
namespace {

class WidgetsAdapter final : public QtAdapter {
 public:
  void prepare(bool pixels_wanted) override {
    if (!pixels_wanted) skip_toolkit_painting();
    QtAdapter::prepare(pixels_wanted);
    QApplication::setEffectEnabled(Qt::UI_General, false);
  }

  [[nodiscard]] bool has_window() override {
    return std::ranges::any_of(QApplication::topLevelWidgets(), [](const QWidget* window) {
      return window->isVisible() && window->windowType() != Qt::SplashScreen;
    });
  }

  void list(Listing& listing, const protocol::ListOptions& options) override {
    targets_.clear();
    if (qApp != nullptr) Reader(listing, options, targets_).read_windows();
  }

  protocol::Place locate(std::uint32_t item) override {
    const Target& target = targets_[item];
    return target.scenes != nullptr ? target.scenes->locate(target.index) : qt::locate(target);
  }

  bool take_missed_press() override { return qApp != nullptr && qt::take_missed_press(); }

  void focus(std::uint32_t item) override {
    const Target& target = targets_[item];
    target.widget->setFocus(Qt::OtherFocusReason);
    if (target.scenes != nullptr) target.scenes->focus(target.index);
  }

  void choose(std::uint32_t item, const char* answer) override {
    QWidget* dialog = targets_[item].widget;
    const QString text = QString::fromUtf8(answer);
    if (auto* fonts = qobject_cast<QFontDialog*>(dialog)) {
      fonts->setCurrentFont(QFont(text.section(' ', 0, -2), text.section(' ', -1).toInt()));
    } else if (auto* colours = qobject_cast<QColorDialog*>(dialog)) {
      colours->setCurrentColor(QColor(text));
    } else if (auto* name = dialog->findChild<QLineEdit*>(QStringLiteral("fileNameEdit"))) {
      // `selectFile` does nothing to a dialog whose name field has the focus.
      name->setText(text);
    }
  }

 private:
  std::vector<Target> targets_;
};

}  // namespace
}  // namespace dart::probe::qt

DART_CI_ADAPTER {
  using namespace dart::probe::qt;
  const bool ready =
      has_started<QApplication>() && (is_in_event_loop() || !QApplication::topLevelWidgets().isEmpty());
  return ready ? new WidgetsAdapter : nullptr;
}
