#include "dart-ci/configuration/date.h"

#include "engine/support/error.h"
#include "engine/support/regex.h"
#include "engine/support/text.h"

namespace dart {

std::optional<std::chrono::sys_seconds> parse_date(const std::string& text) {
  namespace chrono = std::chrono;
  if (text == "real") return std::nullopt;

  static const Regex form(R"((\d{4})-(\d\d)-(\d\d))"
                          R"((?:[T ]([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.0{1,9})?)?)"
                          R"( ?(?:Z|([+-])([01]\d):?([0-5]\d)?)?)?)");
  const auto parts = form.match(text);
  if (!parts) {
    throw Error("{} is not a date: write one like 2024-06-03T12:00:00Z, or `real` to leave the clock alone",
                quote(text));
  }
  const auto part = [&](int index) { return parts->at(index).empty() ? 0 : std::stoi(parts->at(index)); };
  const auto day = chrono::year(part(1)) / part(2) / part(3);
  if (!day.ok())
    throw Error("{} is not in the calendar: write the year, the month, then the day", quote(text));
  // Beyond these years a clock in nanoseconds is negative or overflows.
  if (part(1) < 1970 || part(1) > 2200) {
    throw Error("{} is out of range: choose a year from 1970 to 2200", quote(text));
  }
  const auto offset = (chrono::hours(part(8)) + chrono::minutes(part(9))) * (parts->at(7) == "-" ? -1 : 1);
  return chrono::sys_days(day) + chrono::hours(part(4)) + chrono::minutes(part(5)) +
         chrono::seconds(part(6)) - offset;
}

}  // namespace dart
