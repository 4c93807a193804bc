#pragma once

namespace dart::probe {

// If the program is a Python interpreter, has it report its uncaught exceptions. A program that embeds Python
// may print those of its users' scripts, which are no faults of its own.
void watch_python_exceptions();

}  // namespace dart::probe
