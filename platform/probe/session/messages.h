#pragma once

#include <string>

#include "platform/probe/protocol.h"
#include "platform/probe/wire.h"

// The application's connection to dart-ci. The process ends if dart-ci has gone.
namespace dart::probe {

void connect_session();
// -1 before that.
int session_socket();

// There is one message at a time in each direction.
wire::Writer& new_message(protocol::Reply kind);
void send(const wire::Writer& message);
wire::Reader receive();

}  // namespace dart::probe
