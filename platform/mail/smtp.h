#pragma once

#include <string>
#include <string_view>

#include "platform/mail/settings.h"

namespace dart {

// Sends plain UTF-8 text. Throws if the server cannot be reached or trusted, or refuses it.
void send_mail(const MailSettings& settings, std::string_view subject, std::string_view body);

}  // namespace dart
