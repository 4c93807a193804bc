#include "engine/documents/xml_writer.h"

#include <tinyxml2.h>

#include <format>
#include <utility>

#include "engine/support/text.h"

namespace dart {

class XmlWriter::Printer final : public tinyxml2::XMLPrinter {
 public:
  bool leaves_line = false;

 private:
  void PrintSpace(int depth) override {
    if (std::exchange(leaves_line, false)) Write("\n");
    for (int level = 1; level < depth; ++level) Write("  ");
  }
};

XmlWriter::XmlWriter(const char* root) : printer_(std::make_unique<Printer>()) {
  printer_->PushDeclaration(R"(xml version="1.0" encoding="UTF-8")");
  open(root).set_number("dart-ci-format", document_format);
}

XmlWriter::~XmlWriter() = default;

XmlWriter& XmlWriter::leave_line() {
  printer_->leaves_line = true;
  return *this;
}

XmlWriter& XmlWriter::open(const char* name) {
  printer_->OpenElement(name);
  return *this;
}

XmlWriter& XmlWriter::set(std::string_view name, std::string_view value) {
  return value.empty() ? *this : set_even_if_empty(name, value);
}

XmlWriter& XmlWriter::set_even_if_empty(std::string_view name, std::string_view value) {
  // A parser turns a line feed or a tab in an attribute into a space.
  std::string escaped = printable(value);
  replace_all(escaped, "\\", "\\\\");
  replace_all(escaped, "\n", "\\n");
  replace_all(escaped, "\t", "\\t");
  printer_->PushAttribute(std::string(name).c_str(), escaped.c_str());
  return *this;
}

XmlWriter& XmlWriter::set_number(std::string_view name, double value) {
  return value == 0 ? *this
                    : set(name, value >= 1000 ? std::format("{:.0f}", value) : std::format("{:.4g}", value));
}

void XmlWriter::close() { printer_->CloseElement(); }

std::string XmlWriter::finish() {
  close();
  return printer_->CStr();
}

}  // namespace dart
