#pragma once

#include "platform/probe/time/clock.h"

namespace dart::probe {

// Whether everything that could still give the GUI thread work has stopped: the X server, the other threads,
// child processes, and services that owe a reply. One that goes on for longer than its idle timeout is
// taken to go on for ever, and is no longer waited for. Only the GUI thread may ask.
bool is_quiet();

// Lets the other threads finish, so that the scheduler does not decide in which turn of the main loop their
// results arrive. False if they take long: on any desktop the loop would overtake such a worker.
bool wait_for_short_workers();

// For how long, in real time, it has not been quiet; and a fresh start for that count.
Nanoseconds time_at_work();
void renew_patience();

// It grows whenever another thread has run and gone back to sleep.
long times_others_slept();

// Whether a thread is being ignored in that way.
bool has_endless_thread();

// Whether the GUI thread is asleep somewhere that the probe does not control, so that nobody moves the clock.
bool is_gui_thread_blocked();

// Whether, besides, nothing is at work that would wake it. It is another thread that asks.
bool is_gui_thread_stuck();

// Marks the GUI thread as being under the probe's control.
class InProbe {
 public:
  InProbe();
  ~InProbe();
  InProbe(const InProbe&) = delete;
  InProbe& operator=(const InProbe&) = delete;

  static bool is_active();
};

// Within that, marks a call in which the application may keep the GUI thread for good.
class OutOfProbe {
 public:
  OutOfProbe();
  ~OutOfProbe();
  OutOfProbe(const OutOfProbe&) = delete;
  OutOfProbe& operator=(const OutOfProbe&) = delete;
};

}  // namespace dart::probe
