#pragma once

#include <functional>

#include "platform/application/instance.h"
#include "platform/spy/notebook.h"
#include "platform/spy/viewer.h"

// A person works the application through a viewer, and the notebook gets the steps.
//
// A click or a command key is first turned into an event, and then performed as a test would perform it. So
// the person sees what a replay will do, and what no step can express does not happen. Only typing goes to
// the application key by key.
namespace dart {

struct SpyHooks {
  std::function<bool()> is_cancelled;
  std::function<void(const std::string&)> advise;
};

// Until the viewer is closed, it is cancelled or the application ends. Returns the last outcome. The instance
// must have started with pictures, and read geometry.
Outcome spy_on(Instance& instance, Outcome start, Viewer& viewer, Notebook& notebook, const SpyHooks& hooks);

}  // namespace dart
