#pragma once

#include <QQuickItem>

#include "platform/probe/protocol.h"

namespace dart::probe::quick {

// What an item of the listing stands for.
struct Target {
  QQuickItem* item = nullptr;
  int row = -1;  // if the item is a view, whose rows may not exist until they are scrolled to
};

protocol::Place locate(const Target& target);

}  // namespace dart::probe::quick
