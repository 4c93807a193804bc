#include <dlfcn.h>

#include <QWidget>
#include <string>

#include "platform/probe/adapters/qt_widgets/reader.h"

namespace dart::probe::qt {
namespace {

Scenes* load_scenes() {
  Dl_info own{};
  dladdr(reinterpret_cast<const void*>(&load_scenes), &own);
  std::string path = own.dli_fname;
  path.replace(path.rfind("widgets.so"), std::string::npos, "quick.so");
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  return library == nullptr ? nullptr
                            : reinterpret_cast<ScenesFactory>(dlsym(library, scenes_factory_name))();
}

}  // namespace

void Reader::read_scene(QWidget* widget, bool shown) {
  static Scenes* const scenes = load_scenes();
  if (open_widget(Role::group, widget, shown) && shown && scenes != nullptr) {
    if (scene_items_ == 0) scenes->begin_listing();
    const QPoint corner = widget->mapTo(widget->window(), QPoint());
    const int end = scenes->list(widget->window()->windowHandle(), corner, listing_, options_);
    while (scene_items_ < end)
      targets_.push_back({.widget = widget, .index = scene_items_++, .scenes = scenes});
  }
  listing_.close();
}

}  // namespace dart::probe::qt
