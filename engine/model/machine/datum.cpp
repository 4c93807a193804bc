#include "engine/model/machine/datum.h"

#include <array>
#include <charconv>
#include <cmath>
#include <format>

namespace dart::model {
namespace {

// The shortest text that parses back to `number`. std::format would write 100000 as 1e+05.
std::string format_number(double number) {
  const double magnitude = std::abs(number);
  const bool is_fixed = magnitude == 0 || (magnitude >= 1e-4 && magnitude < 1e16);
  std::array<char, 32> buffer;
  const auto notation = is_fixed ? std::chars_format::fixed : std::chars_format::scientific;
  return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), number, notation).ptr};
}

}  // namespace

Datum Datum::parse(std::string_view text) {
  if (text == "true" || text == "false") return {Kind::flag, text == "true" ? 1.0 : 0.0};
  Datum number{Kind::number};
  std::from_chars(text.begin(), text.end(), number.number);
  // "007" and "1.50" would not come back as they were written.
  if (std::isfinite(number.number) && number.to_text() == text) return number;
  return {Kind::text, 0, std::string(text)};
}

std::string Datum::to_text() const {
  if (kind == Kind::undefined) return "undefined";
  if (kind == Kind::flag) return number != 0 ? "true" : "false";
  return kind == Kind::number ? format_number(number + 0.0) : text;  // Adding makes -0 into 0.
}

Domain::Domain() : open_(true) { add({}); }

Domain::Domain(std::int64_t lowest, std::int64_t highest) : lowest_(lowest), numbers_(highest - lowest + 1) {}

Domain::Domain(const std::vector<Datum>& values) {
  for (const Datum& value : values) add(value);
}

Cell Domain::add(const Datum& value) {
  const auto [entry, is_new] = cells_.try_emplace(value, values_.size());
  if (is_new) values_.push_back(value);
  return entry->second;
}

std::optional<Cell> Domain::cell_for(const Datum& value) {
  if (open_) return add(value);
  if (!values_.empty()) {
    const auto found = cells_.find(value);
    return found == cells_.end() ? std::nullopt : std::optional(found->second);
  }
  const double offset = value.number - static_cast<double>(lowest_);
  const bool is_within = value.kind == Datum::Kind::number && offset >= 0 &&
                         offset < static_cast<double>(numbers_) && offset == std::floor(offset);
  return is_within ? std::optional(static_cast<Cell>(offset)) : std::nullopt;
}

Datum Domain::at(Cell cell) const {
  return values_.empty() ? Datum{Datum::Kind::number, static_cast<double>(lowest_ + cell)} : values_[cell];
}

std::string Domain::to_text() const {
  if (open_) return {};
  if (values_.empty())
    return std::format("{}..{}", lowest_, lowest_ + static_cast<std::int64_t>(numbers_) - 1);
  std::string text;
  for (const Datum& value : values_)
    text.append(&value == values_.data() ? "" : ", ").append(value.to_text());
  return text;
}

}  // namespace dart::model
