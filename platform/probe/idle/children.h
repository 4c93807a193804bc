#pragma once

#include <string_view>

namespace dart::probe {

// Makes the descendants that lose their parent children of this process, so that none is overlooked.
void adopt_orphans();

bool has_living_children();

// Whether a descendant is computing or sleeping for a set time. One that waits for input is not.
bool is_any_child_working();

// Whether the first thread of a child is computing.
bool is_any_child_running();

// Returns when they are all gone.
void kill_children();
// Only the children whose program `matches`, which are left for the application to reap. False if none did.
bool kill_children_running(bool (*matches)(std::string_view program));

// Collects those that have ended.
void reap_children();

}  // namespace dart::probe
