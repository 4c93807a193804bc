#include "platform/probe/snapshot/image_loaders.h"

#include <sched.h>

#include <atomic>

#include "platform/probe/idle/children.h"
#include "platform/probe/idle/quiet.h"
#include "platform/probe/interpose.h"

namespace dart::probe {
namespace {

constinit std::atomic<bool> has_used_glycin = false;
constinit std::atomic<int> open_image_count = 0;

template <typename Signature>
Signature* find_glycin_function(const char* name) {
  return find_library_function<Signature>("libglycin-2.so.0", name);
}

// glycin's own sandbox cannot start inside dart-ci's.
void disable_sandbox(const char* setter, void* loader) {
  constexpr int not_sandboxed = 3;  // GLY_SANDBOX_SELECTOR_NOT_SANDBOXED
  has_used_glycin = true;
  find_glycin_function<void(void*, int)>(setter)(loader, not_sandboxed);
}

void* track_image(void* image) {
  if (image == nullptr) return nullptr;
  ++open_image_count;
  using Callback = void(void*, void*);
  find_glycin_function<void(void*, Callback*, void*)>("g_object_weak_ref")(
      image, [](void*, void*) { --open_image_count; }, nullptr);
  return image;
}

}  // namespace

void stop_idle_image_loaders() {
  if (!has_used_glycin || open_image_count > 0 || !kill_children_running(is_image_loader)) return;
  while (!is_quiet()) sched_yield();
}

INTERPOSED void* gly_loader_load(void* loader, void* error) {
  disable_sandbox("gly_loader_set_sandbox_selector", loader);
  return track_image(find_glycin_function<decltype(gly_loader_load)>(__func__)(loader, error));
}

INTERPOSED void gly_loader_load_async(void* loader, void* cancellable, void* callback, void* data) {
  disable_sandbox("gly_loader_set_sandbox_selector", loader);
  // The load counts as an open image until it has finished.
  ++open_image_count;
  find_glycin_function<decltype(gly_loader_load_async)>(__func__)(loader, cancellable, callback, data);
}

INTERPOSED void* gly_loader_load_finish(void* loader, void* result, void* error) {
  void* image =
      track_image(find_glycin_function<decltype(gly_loader_load_finish)>(__func__)(loader, result, error));
  --open_image_count;
  return image;
}

INTERPOSED void* gly_creator_create(void* creator, void* error) {
  disable_sandbox("gly_creator_set_sandbox_selector", creator);
  return find_glycin_function<decltype(gly_creator_create)>(__func__)(creator, error);
}

}  // namespace dart::probe
