#pragma once

#include <string>

#include "platform/probe/adapters/at_spi/message.h"

// The little that an application needs of the bus's daemon, of AT-SPI's launcher and of its registry.
namespace dart::probe::atspi {

inline constexpr const char* own_name = ":1.0";
inline constexpr const char* root_path = "/org/a11y/atspi/accessible/root";

// The reply to a call from the connection that has this name. Any other service is unknown.
Message answer_to(DBusMessage* call, const std::string& caller);

// Whether an application says by this call that its widgets can be read.
bool is_registration(DBusMessage* call);

}  // namespace dart::probe::atspi
