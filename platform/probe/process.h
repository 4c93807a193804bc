#pragma once

#include <sys/types.h>

// Which process and thread the probe finds itself in. The library is inherited by wrapper scripts and by the
// application's children, and does little in those.
namespace dart::probe {

// A child of the application: it runs on the real clock and may not use the display.
bool is_bystander();

// The thread that runs the GUI.
bool is_gui_thread();
// Its id in the kernel.
pid_t gui_thread_id();

// Where a toolkit has an event thread, the one that polls takes the first thread's place.
void become_gui_thread();
bool has_event_thread();

// Makes this process the application. False if another was quicker.
bool claim_application();
bool is_application();

// The id that this process has in the kernel. A copy still shows the application its original's.
pid_t real_pid();

}  // namespace dart::probe
