#include "platform/probe/adapters/qt/scenes.h"

#include <QGuiApplication>
#include <QQuickRenderControl>

#include "platform/probe/adapters/qt_quick/reader.h"

namespace dart::probe::quick {
namespace {

class QuickScenes final : public qt::Scenes {
 public:
  void begin_listing() override { targets_.clear(); }

  int list(const QWindow* host, QPoint corner, Listing& listing,
           const protocol::ListOptions& options) override {
    for (QWindow* window : QGuiApplication::allWindows()) {
      auto* scene = qobject_cast<QQuickWindow*>(window);
      QPoint offset;
      if (scene == nullptr || scene->visibility() == QWindow::Hidden ||
          QQuickRenderControl::renderWindowFor(scene, &offset) != host)
        continue;
      if (offset == corner) Reader(listing, options, targets_, dialogs_).read_scene(scene);
    }
    return static_cast<int>(targets_.size());
  }

  protocol::Place locate(int item) override { return quick::locate(targets_[item]); }

  void focus(int item) override { targets_[item].item->forceActiveFocus(); }

 private:
  std::vector<Target> targets_;
  EmbeddedDialogIds dialogs_;
};

}  // namespace
}  // namespace dart::probe::quick

extern "C" __attribute__((visibility("default"))) dart::probe::qt::Scenes* dart_ci_scenes() {
  return new dart::probe::quick::QuickScenes;
}
