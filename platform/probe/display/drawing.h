#pragma once

namespace dart::probe {

// From now on the X server draws only while the board says so. Pixels are needed for screenshots alone, and
// every row that a forked server draws costs it a page fault.
void make_drawing_optional();

}  // namespace dart::probe
