#include "engine/documents/xml_reader.h"

#include <tinyxml2.h>

#include <algorithm>
#include <charconv>
#include <format>

#include "engine/documents/xml_writer.h"
#include "engine/support/error.h"
#include "engine/support/text.h"

namespace dart {
namespace {

constexpr std::size_t largest_document = std::size_t{1} << 30;

template <typename Number, typename... Base>
Number parse_number(const XmlElement& element, const char* attribute, Base... base) {
  const std::string text = element.text(attribute);
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
  if (!text.empty() && (error != std::errc() || end != text.data() + text.size() || !(number >= 0))) {
    element.reject(
        std::format("{} is {}, which is not a number that can stand there", attribute, quote(text)));
  }
  return number;
}

void reject_conflict_markers(const std::string& file, std::string_view content) {
  const std::size_t marker = content.starts_with("<<<<<<< ") ? 0 : content.find("\n<<<<<<< ");
  if (marker == std::string_view::npos) return;
  throw Error(
      "{}:{}: this is a merge conflict. Take either side of the whole folder (git checkout --ours), then "
      "`dart-ci run` and `dart-ci approve`",
      file, std::count(content.begin(), content.begin() + marker + 1, '\n') + 1);
}

}  // namespace

std::string_view XmlElement::name() const { return element_->Name(); }

std::vector<XmlElement> XmlElement::children() const {
  std::vector<XmlElement> children;
  for (const auto* child = element_->FirstChildElement(); child != nullptr;
       child = child->NextSiblingElement()) {
    children.emplace_back(*child, *file_);
  }
  return children;
}

void XmlElement::for_each_attribute(const std::function<void(std::string_view, std::string)>& visit) const {
  for (const auto* attribute = element_->FirstAttribute(); attribute != nullptr;
       attribute = attribute->Next()) {
    visit(attribute->Name(), text(attribute->Name()));
  }
}

std::string XmlElement::text(const char* attribute) const {
  const char* value = element_->Attribute(attribute);
  return value == nullptr ? "" : printable(unquote(std::string("\"") + value + '"'));
}

std::string XmlElement::required(const char* attribute) const {
  std::string value = text(attribute);
  if (value.empty()) reject(std::format("<{}> has no {}", name(), attribute));
  return value;
}

double XmlElement::number(const char* attribute) const {
  constexpr double largest = 1e15;
  return std::min(parse_number<double>(*this, attribute), largest);
}

int XmlElement::whole_number(const char* attribute) const { return parse_number<int>(*this, attribute); }

std::uint64_t XmlElement::hexadecimal(const char* attribute) const {
  return parse_number<std::uint64_t>(*this, attribute, 16);
}

Event XmlElement::event(const char* attribute) const {
  const std::string id = required(attribute);
  try {
    return Event::parse(id);
  } catch (const Error& error) {
    reject(error.what());
  }
}

std::string XmlElement::place() const { return std::format("{}:{}", *file_, element_->GetLineNum()); }

void XmlElement::reject(std::string_view problem) const { reject_document(place(), problem); }

void XmlElement::reject_as_unknown() const {
  reject(std::format("<{}> does not belong here", printable(name())));
}

void XmlElement::reject_word(std::string_view word) const {
  reject(std::format("{} means nothing in <{}>", quote(word), name()));
}

void reject_document(std::string_view place, std::string_view problem) {
  throw Error("{}: {}. Restore the file from version control, or have dart-ci write it again", place,
              problem);
}

void read_document(const std::string& file, std::string_view content, std::string_view root,
                   const std::function<void(const XmlElement&)>& read) {
  if (content.size() > largest_document) reject_document(file, "it is over the limit of 1 GB");
  reject_conflict_markers(file, content);
  tinyxml2::XMLDocument document;
  if (document.Parse(content.data(), content.size()) != tinyxml2::XML_SUCCESS ||
      document.RootElement() == nullptr) {
    const bool is_cut = content.find(std::format("</{}>", root)) == std::string_view::npos &&
                        content.find('\0') == std::string_view::npos;
    reject_document(std::format("{}:{}", file, std::max(document.ErrorLineNum(), 1)),
                    is_cut ? "the file is cut short"
                           : std::format("this is not XML in UTF-8 ({})", document.ErrorName()));
  }
  const XmlElement element(*document.RootElement(), file);
  const int format = element.whole_number("dart-ci-format");
  if (element.name() != root || format == 0)
    element.reject(std::format("this is not a <{}> document of dart-ci", root));
  if (format > document_format) {
    throw Error("{}: it has format {}, from a newer dart-ci, and this one reads format {}. Upgrade dart-ci",
                element.place(), format, document_format);
  }
  read(element);
}

}  // namespace dart
