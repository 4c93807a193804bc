#pragma once

#include <jni.h>

#include "platform/probe/protocol.h"

namespace dart::probe::swing {

// What an item of the listing stands for.
struct Target {
  jobject component = nullptr;
  int index = -1;  // of a tab, a row or a column's header in it
};

protocol::Place locate(const Target& target);

struct Box {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

// Relative to the inside of its window.
Box box_in_window(jobject component);

}  // namespace dart::probe::swing
