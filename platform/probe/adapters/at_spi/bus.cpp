#include "platform/probe/adapters/at_spi/bus.h"

#include <sys/syscall.h>
#include <unistd.h>

#include "platform/probe/adapters/at_spi/registry.h"

namespace dart::probe::atspi {

Bus::Bus(const char* path) {
  DBusServer* server = dbus_server_listen((std::string("unix:path=") + path).c_str(), nullptr);
  if (server == nullptr) return;
  const auto watch = [](DBusWatch* listener, void* bus) -> dbus_bool_t {
    static_cast<Bus*>(bus)->listener_ = listener;
    return TRUE;
  };
  const auto admit = [](DBusServer*, DBusConnection* connection, void* self) {
    auto& bus = *static_cast<Bus*>(self);
    // The application is shown another user id than it has.
    dbus_connection_set_unix_user_function(
        connection, [](DBusConnection*, unsigned long, void*) -> dbus_bool_t { return TRUE; }, nullptr,
        nullptr);
    bus.names_[dbus_connection_ref(connection)] = ":1." + std::to_string(++bus.connections_made_);
  };
  dbus_server_set_watch_functions(server, watch, nullptr, nullptr, this, nullptr);
  dbus_server_set_new_connection_function(server, admit, this, nullptr);
}

void Bus::also_serve(int descriptor, std::function<void()> serve) {
  other_descriptor_ = descriptor;
  serve_other_ = std::move(serve);
}

std::vector<pollfd> Bus::descriptors() const {
  std::vector<pollfd> all{{listener_ == nullptr ? -1 : dbus_watch_get_unix_fd(listener_), POLLIN},
                          {other_descriptor_, POLLIN}};
  for (const auto& [connection, name] : names_) {
    pollfd& one = all.emplace_back(pollfd{-1, POLLIN});
    dbus_connection_get_socket(connection, &one.fd);
    if (dbus_connection_has_messages_to_send(connection) != 0) one.events |= POLLOUT;
  }
  return all;
}

void Bus::serve() {
  if (listener_ != nullptr) dbus_watch_handle(listener_, DBUS_WATCH_READABLE);
  if (serve_other_) serve_other_();
  for (const auto& [connection, name] : names_) {
    dbus_connection_read_write(connection, 0);
    while (const Message message{dbus_connection_pop_message(connection)}) take(connection, message.get());
  }
  std::erase_if(names_, [](const auto& entry) { return dbus_connection_get_is_connected(entry.first) == 0; });
  if (names_.contains(application_)) return;
  application_ = nullptr;
  awaited_.clear();
}

void Bus::take(DBusConnection* from, DBusMessage* message) {
  if (dbus_message_get_type(message) == DBUS_MESSAGE_TYPE_METHOD_CALL) {
    if (is_registration(message) && application_ == nullptr) application_ = from;
    if (dbus_message_get_no_reply(message) != 0) return;
    const Message reply = answer_to(message, names_[from]);
    dbus_message_set_sender(reply.get(), dbus_message_has_destination(message, DBUS_SERVICE_DBUS) != 0
                                             ? DBUS_SERVICE_DBUS
                                             : own_name);
    dbus_connection_send(from, reply.get(), nullptr);
  } else if (from == application_) {
    const auto call = awaited_.extract(dbus_message_get_reply_serial(message));
    if (call && call.mapped()) call.mapped()(Values(message));
  }
}

DBusMessage* Bus::new_call(const std::string& object, const std::string& interface,
                           const char* method) const {
  const auto name = names_.find(application_);
  DBusMessage* call = dbus_message_new_method_call(name == names_.end() ? own_name : name->second.c_str(),
                                                   object.c_str(), interface.c_str(), method);
  dbus_message_set_sender(call, own_name);
  return call;
}

void Bus::send(Message message, Answer answer) {
  std::uint32_t serial = 0;
  if (application_ != nullptr && dbus_connection_send(application_, message.get(), &serial) != 0)
    awaited_[serial] = std::move(answer);
}

// One at a time, since asking for all of an object's properties crashes Qt 5.15.
void Bus::get(const std::string& object, const char* interface, const char* property, Answer answer) {
  send(with(new_call(object, DBUS_INTERFACE_PROPERTIES, "Get"), full_name(interface).c_str(), property),
       std::move(answer));
}

void Bus::ping(std::function<void()> answered) {
  call(root_path, "Accessible", "GetRole", [answered = std::move(answered)](const Values&) { answered(); });
}

void Bus::await_answers() {
  while (!awaited_.empty()) {
    ping([] {});
    const std::uint32_t last = awaited_.rbegin()->first;
    while (awaited_.contains(last)) {
      std::vector<pollfd> all = descriptors();
      // Not `poll`, which the probe would take for the main loop's.
      syscall(SYS_ppoll, all.data(), all.size(), nullptr, nullptr, 0);
      serve();
    }
    awaited_.erase(awaited_.begin(), awaited_.lower_bound(last));
  }
}

}  // namespace dart::probe::atspi
