#pragma once

#include <pthread.h>

#include "platform/probe/time/clock.h"

// The threads, other than the GUI's, that are waiting for the application's clock to reach some time.
namespace dart::probe {

// Lists the calling thread for as long as it exists.
class Sleeper {
 public:
  // `condition` is what the thread waits on, if that is a condition variable: no signal interrupts those.
  Sleeper(Nanoseconds deadline, pthread_cond_t* condition);
  ~Sleeper();
  Sleeper(const Sleeper&) = delete;
  Sleeper& operator=(const Sleeper&) = delete;

 private:
  int slot_ = -1;
};

// The earliest deadline that is still to come.
Nanoseconds next_sleeper_deadline();

// Moves the clock, and wakes the threads whose time has come. Call it only while they are all asleep.
void pass_time_until(Nanoseconds time);

}  // namespace dart::probe
