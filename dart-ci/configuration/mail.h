#pragma once

#include <optional>

#include "dart-ci/configuration/value.h"
#include "platform/mail/settings.h"

namespace dart {

MailSettings read_mail(const Value& section);

// Only that section of the file, so that a mistake elsewhere in it can still be mailed.
std::optional<MailSettings> load_mail_settings(const std::filesystem::path& file);

}  // namespace dart
