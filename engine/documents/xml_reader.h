#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/gui/event.h"
#include "engine/support/names.h"

namespace tinyxml2 {
class XMLElement;
}

namespace dart {

// An element of a document that is being read. Whatever is wrong with it is an Error that names file and
// line.
class XmlElement {
 public:
  XmlElement(const tinyxml2::XMLElement& element, const std::string& file)
      : element_(&element), file_(&file) {}

  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] std::vector<XmlElement> children() const;
  void for_each_attribute(const std::function<void(std::string_view name, std::string value)>& visit) const;

  // Empty if it is absent. In the file a backslash stands before a backslash, `n` or `t`.
  [[nodiscard]] std::string text(const char* attribute) const;
  [[nodiscard]] std::string required(const char* attribute) const;
  [[nodiscard]] bool flag(const char* attribute) const { return text(attribute) == "true"; }
  [[nodiscard]] double number(const char* attribute) const;
  [[nodiscard]] int whole_number(const char* attribute) const;
  [[nodiscard]] std::uint64_t hexadecimal(const char* attribute) const;
  [[nodiscard]] Event event(const char* attribute) const;

  template <typename Enum>
  [[nodiscard]] Enum choice(const char* attribute, std::optional<Enum> if_absent = {}) const {
    return if_absent && text(attribute).empty() ? *if_absent : to_choice<Enum>(required(attribute));
  }
  template <typename Enum>
  [[nodiscard]] Enum to_choice(std::string_view word) const {
    const auto value = named<Enum>(word);
    if (!value) reject_word(word);
    return *value;
  }

  [[nodiscard]] std::string place() const;
  [[noreturn]] void reject(std::string_view problem) const;
  [[noreturn]] void reject_as_unknown() const;

 private:
  [[noreturn]] void reject_word(std::string_view word) const;

  const tinyxml2::XMLElement* element_;
  const std::string* file_;
};

[[noreturn]] void reject_document(std::string_view place, std::string_view problem);

// Parses a document whose root must be `root`, and gives that to `read`.
void read_document(const std::string& file, std::string_view content, std::string_view root,
                   const std::function<void(const XmlElement&)>& read);

}  // namespace dart
