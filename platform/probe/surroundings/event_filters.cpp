// An event filter may draw on the widget that it watches, and Qt has no public way to list a widget's
// filters.
#include <unordered_set>

#include "platform/probe/interpose.h"
#include "platform/probe/modules.h"

namespace {

// The objects that the application's code watches. Only the GUI thread's matter, and each thread has its own.
std::unordered_set<const void*>& get_watched_objects() {
  static constinit thread_local std::unordered_set<const void*>* objects = nullptr;
  if (objects == nullptr) objects = new std::unordered_set<const void*>;
  return *objects;
}

}  // namespace

#define INSTALL_EVENT_FILTER "_ZN7QObject18installEventFilterEPS_"
INTERPOSED void install_event_filter(void* object, void* filter) __asm__(INSTALL_EVENT_FILTER);
void install_event_filter(void* object, void* filter) {
  static constinit std::atomic<void*> real = nullptr;
  // The first word of an object is the address of its virtual table.
  if (filter != nullptr && dart::probe::is_application_code(*static_cast<void**>(filter)))
    get_watched_objects().insert(object);
  dart::probe::find_qt_function<void(void*, void*)>(real, INSTALL_EVENT_FILTER)(object, filter);
}

// For the adapter of Qt Widgets.
INTERPOSED bool dart_ci_has_event_filter(const void* object) {
  return get_watched_objects().contains(object);
}
