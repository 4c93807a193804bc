#include "dart-ci/configuration/duration.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "engine/support/error.h"
#include "engine/support/text.h"

namespace dart {

std::chrono::milliseconds parse_duration(std::string_view text) {
  static const std::map<std::string_view, double> units{{"ms", 1}, {"s", 1e3}, {"m", 60e3}, {"h", 3600e3}};
  // Short enough that a deadline in milliseconds fits the `int` that system calls take.
  constexpr double longest = 500 * 3600e3;

  double total = 0;
  std::string_view rest = trim(text);
  do {
    double amount = 0;
    const auto number = std::from_chars(rest.begin(), rest.end(), amount, std::chars_format::fixed);
    rest.remove_prefix(number.ptr - rest.begin());
    const std::string_view suffix = rest.substr(0, rest.find_first_of("0123456789"));
    const auto unit = units.find(trim(suffix));
    if (number.ec != std::errc{} || !std::isfinite(amount) || amount < 0 || unit == units.end()) {
      throw Error("{} is not a duration: write a number and a unit, as in 500ms, 90s, 10m or 1h",
                  quote(text));
    }
    total += amount * unit->second;
    rest.remove_prefix(suffix.size());
  } while (!rest.empty());

  if (total < 1 || total > longest) throw Error("{} is out of range: write from 1ms to 500h", quote(text));
  return std::chrono::milliseconds(std::llround(total));
}

}  // namespace dart
