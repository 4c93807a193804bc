#pragma once

namespace dart::probe {

bool is_crash_signal(int signal);

// Installs the probe's handler for each crash signal that has none.
void handle_crash_signals();

// Ends the process by `signal`, whatever handler it has.
void raise_unhandled(int signal);

// If the calling thread is in the application's own handler for a crash signal: reports the crash, and ends
// the process by that signal.
void end_if_in_crash_handler();

}  // namespace dart::probe
