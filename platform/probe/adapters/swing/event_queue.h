#pragma once

#include <jni.h>

#include <functional>

// Swing may be touched only on its event thread.
namespace dart::probe::swing {

// Has the job run there, after the events that are waiting.
void run_later(std::function<void()> job);
// Likewise, and waits for it. The job must need nothing of the caller's thread, which reads the display.
void run_now(const std::function<void()>& job);

// Null until a job has run.
jobject event_thread();

}  // namespace dart::probe::swing
