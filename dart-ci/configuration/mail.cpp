#include "dart-ci/configuration/mail.h"

#include <array>

#include "dart-ci/configuration/keys.h"
#include "engine/support/regex.h"
#include "engine/support/text.h"

namespace dart {
namespace {

// std::regex recurses once for each character.
bool has_form(const std::string& text, const char* form) {
  constexpr std::size_t longest = 300;
  return text.size() <= longest && Regex(form).match(text);
}

// What is found is not quoted, here or for the password: it may be a secret.
std::string read_server(const Value& value) {
  const std::string& server = value.text();
  if (!has_form(server, R"((smtps?://)?([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?/?)"))
    value.fail("write smtp://HOST:PORT for STARTTLS, or smtps://HOST:PORT, with no user or password in it");
  if (server.starts_with("smtp://") || server.starts_with("smtps://")) return server;
  return (server.ends_with(":465") ? "smtps://" : "smtp://") + server;
}

std::string read_variable(const Value& value) {
  const std::string& text = value.text();
  if (!has_form(text, R"(\$\{\w+\})"))
    value.fail("a password does not belong in this file: write ${NAME}, and set that environment variable");
  return text.substr(2, text.size() - 3);
}

std::string read_address(const Value& value) {
  if (!has_form(value.text(), R"([\w.!#$%&'*+/=?^`{|}~-]+@[\w.-]+)"))
    value.fail(quote(value.text()) +
               " is not one bare address: write name@example.org, and several as a list");
  return value.text();
}

}  // namespace

MailSettings read_mail(const Value& section) {
  constexpr auto occasions = std::to_array<std::string_view>({"failure", "always"});
  MailSettings mail;
  read_keys(section, {
                         {"server", [&](auto& value) { mail.server = read_server(value); }, true},
                         {"from", [&](auto& value) { mail.from = read_address(value); }, true},
                         {"to", [&](auto& value) { mail.to = value.list(read_address); }, true},
                         {"when", [&](auto& value) { mail.always = value.choice(occasions) == 1; }},
                         {"only-in-ci", [&](auto& value) { mail.only_in_ci = value.flag(); }},
                         {"user", [&](auto& value) { mail.user = value.text(); }},
                         {"password", [&](auto& value) { mail.password_variable = read_variable(value); }},
                         {"tls", [&](auto& value) { mail.tls = value.flag(); }},
                         {"certificate", [&](auto& value) { mail.certificate = value.file(); }},
                     });
  if (mail.to.empty()) section.fail("`to` is empty: name an address");
  if (!mail.tls && !mail.user.empty())
    section.fail("with `tls: false` the password would travel as plain text: remove that, or `user`");
  return mail;
}

std::optional<MailSettings> load_mail_settings(const std::filesystem::path& file) {
  const YamlNode root = read_yaml_file(file);
  for (const auto& [key, section] : Value(file, root).entries()) {
    if (key.is("mail") && !section.is_empty()) return read_mail(section);
  }
  return std::nullopt;
}

}  // namespace dart
