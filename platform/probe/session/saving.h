#pragma once

namespace dart::probe {

// Serves a request to save. It returns, having answered, then and after each return to this point.
void save_point(int number, bool with_self_test);

// Serves a request to leave for a point.
[[noreturn]] void leave_for(int number);

// Whether the process could go back by itself, even from the end of `exit`.
bool can_rewind();

}  // namespace dart::probe
