#pragma once

// The sockets that the application has connected: to the X server, and to services.
namespace dart::probe {

bool is_display_connected();
bool is_display_connection(int descriptor);

// Whether the X server has requests of ours still to read or to carry out.
bool is_display_working();

// Whether the last thing on a connection to a service was something that the application sent.
bool is_reply_awaited();
void stop_awaiting_replies();

}  // namespace dart::probe
