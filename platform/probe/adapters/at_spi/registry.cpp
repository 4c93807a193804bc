#include "platform/probe/adapters/at_spi/registry.h"

#include <string_view>

#include "platform/probe/protocol.h"

namespace dart::probe::atspi {
namespace {

bool is_served(std::string_view name) {
  return name == "org.a11y.Bus" || name == "org.a11y.atspi.Registry" || name == DBUS_SERVICE_DBUS ||
         name == own_name;
}

template <typename Fill>
Message reply_with_container(DBusMessage* call, int type, const char* signature, Fill fill) {
  Message reply(dbus_message_new_method_return(call));
  DBusMessageIter end;
  DBusMessageIter inside;
  dbus_message_iter_init_append(reply.get(), &end);
  dbus_message_iter_open_container(&end, type, signature, &inside);
  fill(inside);
  dbus_message_iter_close_container(&end, &inside);
  return reply;
}

}  // namespace

bool is_registration(DBusMessage* call) {
  return dbus_message_is_method_call(call, "org.a11y.atspi.Socket", "Embed") != 0;
}

Message answer_to(DBusMessage* call, const std::string& caller) {
  const auto reply = [&](auto... values) { return with(dbus_message_new_method_return(call), values...); };
  const auto refuse = [&](const char* error) {
    return Message(dbus_message_new_error(call, error, "There is no such service under test"));
  };
  const auto empty_list = [&](const char* signature) {
    return reply_with_container(call, DBUS_TYPE_ARRAY, signature, [](auto&) {});
  };
  const char* service = dbus_message_get_destination(call);
  if (service == nullptr || !is_served(service)) return refuse(DBUS_ERROR_SERVICE_UNKNOWN);
  const std::string_view method = dbus_message_get_member(call);
  const Values arguments(call);

  if (method == "Hello") return reply(caller.c_str());
  if (method == "AddMatch" || method == "RemoveMatch") return reply();
  if (method == "RequestName" || method == "ReleaseName") return reply(1U);
  if (method == "NameHasOwner") return reply(is_served(arguments.text()));
  if (method == "GetNameOwner")
    return is_served(arguments.text()) ? reply(own_name) : refuse(DBUS_ERROR_NAME_HAS_NO_OWNER);
  if (method == "ListNames" || method == "ListActivatableNames") return empty_list("s");

  if (method == "GetAddress") return reply((std::string("unix:path=") + protocol::bus_path).c_str());
  if (method == "Get" && arguments.text() == "org.a11y.Status")
    return reply_with_container(call, DBUS_TYPE_VARIANT, "b", [](auto& value) { append(value, true); });

  if (is_registration(call)) {
    return reply_with_container(call, DBUS_TYPE_STRUCT, nullptr, [](auto& desktop) {
      append(desktop, own_name);
      dbus_message_iter_append_basic(&desktop, DBUS_TYPE_OBJECT_PATH, &root_path);
    });
  }
  if (method == "GetKeystrokeListeners") return empty_list("(souua(iisi)u(bbb))");
  if (method == "GetDeviceEventListeners") return empty_list("(sou)");
  if (method == "NotifyListenersSync") return reply(false);
  // `GetRegisteredEvents` is refused too. With an answer, Qt would hold back each key until it had been
  // offered here.
  return refuse(DBUS_ERROR_SERVICE_UNKNOWN);
}

}  // namespace dart::probe::atspi
