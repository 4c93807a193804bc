#include "reporters/common/markup.h"

#include <system_error>

#include "engine/support/files.h"
#include "engine/support/text.h"

namespace dart {
namespace {

constexpr std::size_t buffer_size = 1 << 16;

// A parser turns the blanks of an attribute into spaces, unless they are references.
std::string_view reference_for(char character, bool in_attribute) {
  switch (character) {
    case '&':
      return "&amp;";
    case '<':
      return "&lt;";
    case '>':
      return "&gt;";
    case '"':
      return in_attribute ? "&quot;" : "";
    case '\n':
      return in_attribute ? "&#10;" : "";
    case '\t':
      return in_attribute ? "&#9;" : "";
    default:
      return {};
  }
}

}  // namespace

Markup::Markup(std::filesystem::path file, Dialect dialect) : file_(std::move(file)), dialect_(dialect) {
  std::error_code reported_by_flush;
  std::filesystem::create_directories(file_.parent_path(), reported_by_flush);
  stream_.open(file_, std::ios::binary);
  buffer_ = dialect == Dialect::xml ? R"(<?xml version="1.0" encoding="UTF-8"?>)" : "<!DOCTYPE html>\n";
  if (!stream_) flush();
}

Markup& Markup::open(std::string_view name, Attributes attributes) {
  start_tag(name, attributes, ">");
  open_.push_back(name);
  holds_elements_ = false;
  return *this;
}

Markup& Markup::close(int count) {
  for (; count > 0; --count) {
    const std::string_view name = open_.back();
    open_.pop_back();
    if (holds_elements_) new_line();
    buffer_.append("</").append(name).append(">");
    holds_elements_ = true;
  }
  return *this;
}

Markup& Markup::text(std::string_view text) {
  append_escaped(text, false);
  return *this;
}

Markup& Markup::leaf(std::string_view name, std::string_view text, Attributes attributes) {
  return open(name, attributes).text(text).close();
}

Markup& Markup::childless(std::string_view name, Attributes attributes) {
  start_tag(name, attributes, "/>");
  holds_elements_ = true;
  return *this;
}

void Markup::finish() {
  close(static_cast<int>(open_.size()));
  buffer_ += '\n';
  flush();
}

void Markup::start_tag(std::string_view name, Attributes attributes, std::string_view ending) {
  if (buffer_.size() >= buffer_size) flush();
  new_line();
  buffer_.append("<").append(name);
  for (const Attribute& attribute : attributes) {
    if (attribute.value.empty()) continue;
    buffer_.append(" ").append(attribute.name).append("=\"");
    append_escaped(attribute.value, true);
    buffer_ += '"';
  }
  buffer_ += ending;
}

// In HTML a blank between elements would show.
void Markup::new_line() {
  if (dialect_ == Dialect::xml) buffer_.append("\n").append(2 * open_.size(), ' ');
}

void Markup::append_escaped(std::string_view text, bool in_attribute) {
  for (const char character : printable(text)) {
    const std::string_view reference = reference_for(character, in_attribute);
    if (reference.empty()) {
      buffer_ += character;
    } else {
      buffer_ += reference;
    }
  }
}

void Markup::flush() {
  stream_ << buffer_ << std::flush;
  buffer_.clear();
  if (!stream_) fail_to_write(file_, stream_.is_open());
}

}  // namespace dart
