#pragma once

#include <concepts>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace dart {

// An attribute without a value is left out.
struct Attribute {
  Attribute(std::string_view name, std::string_view value) : name(name), value(value) {}
  Attribute(std::string_view name, std::integral auto value) : name(name), value(std::to_string(value)) {}

  std::string_view name;
  std::string value;
};

// Streams an XML or HTML file. Every text and value is made printable and escaped, and there is no way round
// that: nothing that an application shows can become markup. The names of elements are literals.
class Markup {
 public:
  enum class Dialect { xml, html };
  using Attributes = std::initializer_list<Attribute>;

  Markup(std::filesystem::path file, Dialect dialect);

  Markup& open(std::string_view name, Attributes attributes = {});
  // Closes the innermost `count` elements.
  Markup& close(int count = 1);
  Markup& text(std::string_view text);
  // An element that holds only text.
  Markup& leaf(std::string_view name, std::string_view text, Attributes attributes = {});
  Markup& childless(std::string_view name, Attributes attributes = {});

  // Closes what is still open. Throws unless every byte was written.
  void finish();

 private:
  void start_tag(std::string_view name, Attributes attributes, std::string_view ending);
  void new_line();
  void append_escaped(std::string_view text, bool in_attribute);
  void flush();

  std::filesystem::path file_;
  Dialect dialect_;
  std::ofstream stream_;
  std::string buffer_;
  std::vector<std::string_view> open_;
  bool holds_elements_ = false;  // the innermost open element does
};

}  // namespace dart
