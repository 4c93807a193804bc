#include "platform/probe/session/messages.h"

#include "platform/probe/channel.h"
#include "platform/probe/link.h"

namespace dart::probe {
namespace {

constinit int connection = -1;

}  // namespace

void connect_session() { connection = connect_to_link(protocol::probe_socket); }

int session_socket() { return connection; }

// The buffers are never destroyed, so that an exit handler can use them.
wire::Writer& new_message(protocol::Reply kind) {
  static auto& message = *new wire::Writer;
  message.clear();
  return message.put(kind);
}

void send(const wire::Writer& message) {
  if (!wire::send_message(connection, message.bytes())) _exit(0);
}

wire::Reader receive() {
  static auto& message = *new std::string;
  if (!wire::receive_message(connection, message)) _exit(0);
  return wire::Reader(message);
}

}  // namespace dart::probe
