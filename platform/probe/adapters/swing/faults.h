#pragma once

#include <string_view>

namespace dart::probe::swing {

// From now on an uncaught exception ends the process, and both that and a hang are sent with their Java
// stack.
void watch_for_faults(void (*send)(std::string_view message));

// An application may have put its own handler in place since, to which an exception is just as uncaught.
void catch_uncaught_exceptions();

}  // namespace dart::probe::swing
