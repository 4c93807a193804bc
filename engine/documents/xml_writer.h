#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace dart {

// The version of gui.xml, suite.xml and trace.xml.
inline constexpr int document_format = 1;

// Writes one document. Values may be any text: see `XmlElement::text`.
class XmlWriter {
 public:
  explicit XmlWriter(const char* root);
  ~XmlWriter();

  // An empty line before the next element. Git merges changes to two lines only if another parts them.
  XmlWriter& leave_line();
  // `name` must outlive the element.
  XmlWriter& open(const char* name);
  // Left out if it is empty.
  XmlWriter& set(std::string_view name, std::string_view value);
  XmlWriter& set_even_if_empty(std::string_view name, std::string_view value);
  XmlWriter& set_flag(std::string_view name, bool on) { return set(name, on ? "true" : ""); }
  // Left out if it is zero.
  XmlWriter& set_number(std::string_view name, double value);
  void close();

  std::string finish();

 private:
  class Printer;
  std::unique_ptr<Printer> printer_;
};

}  // namespace dart
