#include "platform/mail/smtp.h"

#include <curl/curl.h>
#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <format>
#include <memory>
#include <random>

#include "engine/support/error.h"
#include "engine/support/text.h"

namespace dart {
namespace {

constexpr long seconds_to_connect = 20;
constexpr long seconds_to_send = 60;

// Linked, it and its thirty libraries would be loaded again for every start of the application.
void* symbol_of_libcurl(const char* name) {
  static void* const library = dlopen("libcurl.so.4", RTLD_LAZY);
  void* const symbol = library == nullptr ? nullptr : dlsym(library, name);
  if (symbol == nullptr) throw Error("sending mail needs libcurl 7.56 or later: install it");
  return symbol;
}

#define LIBCURL(function) reinterpret_cast<decltype(&::function)>(symbol_of_libcurl(#function))

using List = std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>;

List list_of(const std::vector<std::string>& lines) {
  curl_slist* list = nullptr;
  for (const std::string& line : lines) list = LIBCURL(curl_slist_append)(list, line.c_str());
  return {list, LIBCURL(curl_slist_free_all)};
}

// Anything but short and plain text becomes RFC 2047 words, so that none can end the header or start another.
std::string header_text(std::string_view text) {
  constexpr std::size_t longest_plain = 200;
  constexpr std::size_t bytes_in_word = 18;
  const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~'; };
  if (text.size() <= longest_plain && std::ranges::all_of(text, is_plain) &&
      text.find("=?") == std::string_view::npos)
    return std::string(text);
  std::vector<std::string> words;
  const std::string whole = printable(text);
  for (std::string_view rest = whole; !rest.empty();) {
    const std::string_view part = first_bytes(rest, bytes_in_word);
    std::string& word = words.emplace_back("=?utf-8?Q?");
    for (const unsigned char byte : part) word += std::format("={:02X}", byte);
    word += "?=";
    rest.remove_prefix(part.size());
  }
  return join(words, "\r\n ");
}

std::vector<std::string> headers_for(const MailSettings& settings, std::string_view subject) {
  const std::time_t now = std::time(nullptr);
  return {std::format("Date: {:%a, %d %b %Y %H:%M:%S} +0000",
                      std::chrono::sys_seconds(std::chrono::seconds(now))),
          std::format("Message-ID: <{}.{:08x}.dart-ci{}>", now, std::random_device()(),
                      settings.from.substr(settings.from.rfind('@'))),
          "From: dart-ci <" + settings.from + ">",
          std::format("To: {}", join(settings.to, ",\r\n ")),
          "Subject: " + header_text(subject),
          "Auto-Submitted: auto-generated"};
}

std::string_view advice_on(CURLcode failure) {
  switch (failure) {
    case CURLE_PEER_FAILED_VERIFICATION:
      return "Check the host's name, or name its authority's file in mail.certificate";
    case CURLE_USE_SSL_FAILED:
      return "For a relay that has no TLS and needs no password, set mail.tls to false";
    case CURLE_LOGIN_DENIED:
      return "Check mail.user and the password";
    default:
      return "Check the section `mail`";
  }
}

}  // namespace

void send_mail(const MailSettings& settings, std::string_view subject, std::string_view body) {
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(LIBCURL(curl_easy_init)(),
                                                                 LIBCURL(curl_easy_cleanup));
  const auto set = [&](CURLoption option, auto value) {
    if (const CURLcode failure = LIBCURL(curl_easy_setopt)(curl.get(), option, value))
      throw Error("libcurl cannot send mail: {}", LIBCURL(curl_easy_strerror)(failure));
  };
  std::array<char, CURL_ERROR_SIZE> reason{};
  set(CURLOPT_ERRORBUFFER, reason.data());
  set(CURLOPT_URL, settings.server.c_str());
  set(CURLOPT_USE_SSL, static_cast<long>(settings.tls ? CURLUSESSL_ALL : CURLUSESSL_NONE));
  if (settings.certificate) set(CURLOPT_CAINFO, settings.certificate->c_str());
  set(CURLOPT_CONNECTTIMEOUT, seconds_to_connect);
  set(CURLOPT_TIMEOUT, seconds_to_send);
  if (!settings.user.empty()) {
    const char* password = std::getenv(settings.password_variable.c_str());
    if (password == nullptr || *password == '\0')
      throw Error("{} is not set: give it the password of mail.user", settings.password_variable);
    set(CURLOPT_USERNAME, settings.user.c_str());
    set(CURLOPT_PASSWORD, password);
  }

  const List recipients = list_of(settings.to);
  const List headers = list_of(headers_for(settings, subject));
  std::string text(body);
  replace_all(text, "\n", "\r\n");
  const std::unique_ptr<curl_mime, decltype(&curl_mime_free)> message(LIBCURL(curl_mime_init)(curl.get()),
                                                                      LIBCURL(curl_mime_free));
  curl_mimepart* part = LIBCURL(curl_mime_addpart)(message.get());
  LIBCURL(curl_mime_data)(part, text.data(), text.size());
  LIBCURL(curl_mime_type)(part, "text/plain; charset=utf-8");
  LIBCURL(curl_mime_encoder)(part, "quoted-printable");
  set(CURLOPT_MAIL_FROM, settings.from.c_str());
  set(CURLOPT_MAIL_RCPT, recipients.get());
  set(CURLOPT_HTTPHEADER, headers.get());
  set(CURLOPT_MIMEPOST, message.get());
  if (const CURLcode failure = LIBCURL(curl_easy_perform)(curl.get())) {
    throw Error("{}: {}. {}", settings.server,
                printable(reason.front() == '\0' ? LIBCURL(curl_easy_strerror)(failure) : reason.data()),
                advice_on(failure));
  }
}

}  // namespace dart
