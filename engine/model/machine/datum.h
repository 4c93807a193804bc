#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dart::model {

// A value of a script.
struct Datum {
  enum class Kind { undefined, flag, number, text, other };

  Kind kind = Kind::undefined;
  double number = 0;  // finite; 0 or 1 for a flag
  std::string text;   // for `other`, the JavaScript that makes it

  // `true`, `false` and numbers that are written in the usual way are those. Anything else is text.
  static Datum parse(std::string_view text);
  [[nodiscard]] std::string to_text() const;

  auto operator<=>(const Datum&) const = default;
};

// A value as a state holds it: its place in the variable's domain.
using Cell = std::uint32_t;

// The values that a variable or parameter may have.
class Domain {
 public:
  // Takes whatever it is given. Its first value is `undefined`.
  Domain();
  Domain(std::int64_t lowest, std::int64_t highest);
  explicit Domain(const std::vector<Datum>& values);

  // Nothing if the value is out of range.
  std::optional<Cell> cell_for(const Datum& value);
  [[nodiscard]] Datum at(Cell cell) const;

  [[nodiscard]] bool is_open() const { return open_; }
  [[nodiscard]] std::uint64_t size() const { return values_.empty() ? numbers_ : values_.size(); }
  // "0..9" or "red, green". Empty if it is open.
  [[nodiscard]] std::string to_text() const;

 private:
  Cell add(const Datum& value);

  bool open_ = false;
  std::int64_t lowest_ = 0;
  std::uint64_t numbers_ = 0;
  std::vector<Datum> values_;
  std::map<Datum, Cell> cells_;
};

}  // namespace dart::model
