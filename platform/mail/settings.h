#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace dart {

// The `mail` section of the configuration.
struct MailSettings {
  std::string server;  // smtp://HOST:PORT or smtps://HOST:PORT
  bool tls = true;
  std::optional<std::filesystem::path> certificate;  // of the authority to trust, in place of the system's
  std::string user;                                  // empty for a server that asks for no login
  std::string password_variable = "DART_CI_SMTP_PASSWORD";
  std::string from;
  std::vector<std::string> to;
  bool always = false;  // else only on failure
  bool only_in_ci = false;
};

}  // namespace dart
