#pragma once

#include <string_view>

namespace dart::probe {

// Tells dart-ci of a fault that ends the process. Any thread, and a signal handler, may call it.
void send_last_words(std::string_view message);

// The same for a fault that the application survives. Only the first of a step is kept.
void write_fault_file(std::string_view message);

// Reports a crash of this process. `trampoline` is the return address of the signal handler.
void report_crash(int signal, const void* trampoline);

// Ends the process, as if by that signal, with no stack.
void end_as_crashed(int signal);

}  // namespace dart::probe
