#pragma once

#include <QAbstractEventDispatcher>
#include <QClipboard>
#include <QGuiApplication>
#include <QStyleHints>
#include <QThread>
#include <string>

#include "platform/probe/adapter.h"

namespace dart::probe::qt {

// What the adapters for Widgets and Quick have in common.
class QtAdapter : public Adapter {
 public:
  [[nodiscard]] std::string_view toolkit() const final { return toolkit_; }

  void wake_main_loop() final { QAbstractEventDispatcher::instance()->wakeUp(); }

  void prepare(bool /*pixels_wanted*/) override {
    QGuiApplication::clipboard()->setText(clipboard_text);
    QGuiApplication::styleHints()->setCursorFlashTime(0);
  }

 protected:
  ~QtAdapter() = default;

 private:
  std::string toolkit_ = std::string("Qt ") + qVersion();
};

template <typename Application>
bool has_started() {
  return qobject_cast<Application*>(QCoreApplication::instance()) != nullptr &&
         !QCoreApplication::startingUp() && QAbstractEventDispatcher::instance() != nullptr;
}

// Until then, an application with no window yet may turn out to use either Widgets or Quick.
inline bool is_in_event_loop() { return QThread::currentThread()->loopLevel() > 0; }

}  // namespace dart::probe::qt
