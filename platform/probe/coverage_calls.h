#pragma once

#include "platform/probe/wire.h"

// Listens to the hooks of -finstrument-functions, if the environment asks for that. However deep the
// recursion or long the loop, a thread's calls take the room of its distinct stacks.
namespace dart::probe {

// Adds the records of what was called since the last time.
void take_calls(wire::Writer& records);

// While one exists, the GUI's thread is working for the probe, and its calls are not the application's.
struct CallPause {
  CallPause();
  ~CallPause();
  CallPause(const CallPause&) = delete;
  CallPause& operator=(const CallPause&) = delete;
};

}  // namespace dart::probe
