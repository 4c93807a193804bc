#pragma once

#include <sys/un.h>

#include "platform/probe/adapter.h"

namespace dart::probe {

// Loads the adapter for the toolkit that the application has set up. False if there is none, yet.
bool load_adapter();

// Whether the code at the address is that of a toolkit which has an event thread.
bool polls_for_event_thread(const void* caller);

// A process is about to use the display. Notes its toolkit on the board, and readies AT-SPI if that is the
// route.
void prepare_for_display();

// The address of this process's accessibility bus, which the first call starts.
sockaddr_un own_bus();

Adapter* adapter();

}  // namespace dart::probe
