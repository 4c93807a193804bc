#include "reporters/common/gates.h"

#include <charconv>
#include <format>

#include "engine/support/error.h"
#include "engine/support/text.h"
#include "reporters/common/totals.h"
#include "reporters/common/wording.h"

namespace dart {
namespace {

template <typename Number>
std::optional<Number> number_between(Number least, Number most, std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  const bool is_valid = error == std::errc() && end == text.end() && number >= least && number <= most;
  return is_valid ? std::optional(number) : std::nullopt;
}

double parse_percentage(std::string_view text) {
  const auto number =
      number_between(0.0, 100.0, trim(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0))));
  if (!number) throw Error("{} is no percentage: write a number from 0 to 100, such as 62.5", quote(text));
  return *number;
}

void check(const std::string& what, std::uint64_t covered, std::uint64_t all, double least,
           std::vector<std::string>& missed) {
  if (all == 0 || 100 * static_cast<double>(covered) / static_cast<double>(all) >= least) return;
  missed.push_back(std::format("{} is {} ({} of {}), below the minimum of {}%", what,
                               percent_text(covered, all), with_commas(covered), sequences_text(all), least));
}

}  // namespace

void Gates::require_lines(std::string_view percentage) { lines = parse_percentage(percentage); }

void Gates::require_events(std::string_view text) {
  const std::size_t colon = text.find(':');
  const auto length =
      colon == std::string_view::npos ? 1 : number_between(1, longest_length, text.substr(0, colon));
  if (!length)
    throw Error("{} must begin with a length from 1 to {}, as in 2:10", quote(text), longest_length);
  events[*length] = parse_percentage(text.substr(colon + 1));
}

std::vector<std::string> missed_gates(const Trace& trace, const Gates& gates) {
  std::vector<std::string> missed;
  if (gates.lines && trace.code.empty()) {
    missed.emplace_back("line coverage was asked for, but none was measured: build with GCC and --coverage");
  } else if (gates.lines) {
    const FileCoverage total = total_of(trace.code);
    check("line coverage", total.covered, total.lines, *gates.lines, missed);
  }
  if (gates.events.empty()) return missed;
  const MatrixRow total = total_of(event_coverage(trace, gates.events.rbegin()->first));
  if (total.cells.empty()) missed.emplace_back("event coverage was asked for, but the run has no GUI model");
  for (const auto& [length, least] : total.cells.empty() ? std::map<int, double>() : gates.events) {
    const MatrixCell& cell = total.cells[length - 1];
    check(std::format("event coverage at length {}", length), cell.covered, cell.exist, least, missed);
  }
  return missed;
}

}  // namespace dart
