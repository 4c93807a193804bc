#pragma once

#include <dbus/dbus.h>

#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

namespace dart::probe::atspi {

struct Release {
  void operator()(DBusMessage* message) const { dbus_message_unref(message); }
};
using Message = std::unique_ptr<DBusMessage, Release>;

// A message's arguments, with every container flattened. An error has none, and what is missing reads as
// nothing, so an object that has gone or lacks an interface needs no special care.
class Values {
 public:
  explicit Values(DBusMessage* message) {
    DBusMessageIter arguments;
    if (dbus_message_get_type(message) != DBUS_MESSAGE_TYPE_ERROR &&
        dbus_message_iter_init(message, &arguments) != 0)
      add(arguments);
  }

  [[nodiscard]] double number(std::size_t index = 0) const {
    return index < numbers.size() ? numbers[index] : 0;
  }
  [[nodiscard]] int integer(std::size_t index = 0) const {
    return static_cast<int>(static_cast<std::int64_t>(number(index)));
  }
  [[nodiscard]] std::string text(std::size_t index = 0) const {
    return index < texts.size() ? texts[index] : "";
  }

  std::vector<double> numbers;
  std::vector<std::string> texts;
  std::vector<std::string> paths;

 private:
  void add(DBusMessageIter& at) {
    for (int type = 0; (type = dbus_message_iter_get_arg_type(&at)) != DBUS_TYPE_INVALID;
         dbus_message_iter_next(&at)) {
      if (dbus_type_is_container(type) != 0) {
        DBusMessageIter inside;
        dbus_message_iter_recurse(&at, &inside);
        add(inside);
        continue;
      }
      DBusBasicValue value{};
      dbus_message_iter_get_basic(&at, &value);
      if (type == DBUS_TYPE_STRING) texts.emplace_back(value.str);
      if (type == DBUS_TYPE_OBJECT_PATH) paths.emplace_back(value.str);
      if (type == DBUS_TYPE_DOUBLE) numbers.push_back(value.dbl);
      if (type == DBUS_TYPE_INT32) numbers.push_back(value.i32);
      if (type == DBUS_TYPE_UINT32 || type == DBUS_TYPE_BOOLEAN) numbers.push_back(value.u32);
    }
  }
};

template <typename Value>
void append(DBusMessageIter& to, Value value) {
  constexpr int type = std::is_pointer_v<Value>      ? DBUS_TYPE_STRING
                       : std::is_same_v<Value, bool> ? DBUS_TYPE_BOOLEAN
                       : std::is_signed_v<Value>     ? DBUS_TYPE_INT32
                                                     : DBUS_TYPE_UINT32;
  const std::conditional_t<type == DBUS_TYPE_BOOLEAN, dbus_bool_t, Value> basic = value;
  dbus_message_iter_append_basic(&to, type, &basic);
}

template <typename... Arguments>
Message with(DBusMessage* message, Arguments... arguments) {
  DBusMessageIter end;
  dbus_message_iter_init_append(message, &end);
  (append(end, arguments), ...);
  return Message(message);
}

}  // namespace dart::probe::atspi
