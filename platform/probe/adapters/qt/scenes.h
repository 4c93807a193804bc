#pragma once

#include <QPoint>

#include "platform/probe/adapter.h"

class QWindow;

namespace dart::probe::qt {

// Reads the Quick scenes inside widgets. It lives in the Quick adapter, so that the Widgets one need not link
// Quick.
class Scenes {
 public:
  virtual void begin_listing() = 0;
  // Lists the scene that starts at that point of the window. Returns how many items all scenes have listed so
  // far.
  virtual int list(const QWindow* host, QPoint corner, Listing& listing,
                   const protocol::ListOptions& options) = 0;
  virtual protocol::Place locate(int item) = 0;
  virtual void focus(int item) = 0;

 protected:
  ~Scenes() = default;
};

using ScenesFactory = Scenes* (*)();
inline constexpr const char* scenes_factory_name = "dart_ci_scenes";

}  // namespace dart::probe::qt
