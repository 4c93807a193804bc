#include "engine/documents/test_map_document.h"

#include <format>
#include <sstream>

#include "engine/documents/xml_reader.h"
#include "engine/documents/xml_writer.h"
#include "engine/support/files.h"

namespace dart {
namespace {

template <typename Number>
std::string format_hexadecimal_list(const std::vector<Number>& numbers) {
  return join(numbers | std::views::transform([](Number number) { return std::format("{:x}", number); }),
              " ");
}

template <typename Number>
std::vector<Number> read_numbers(const XmlElement& element, const char* attribute) {
  std::istringstream words(element.text(attribute));
  std::vector<Number> numbers;
  for (Number number = 0; words >> std::hex >> number;) numbers.push_back(number);
  if (!words.eof()) element.reject(std::format("`{}` is not a list of numbers", attribute));
  return numbers;
}

void read_set(const XmlElement& element, TestMap& map) {
  for (const StepId step : read_numbers<StepId>(element, "steps")) map.set_of_step[step] = map.sets.size();
  for (const std::uint32_t index : map.sets.emplace_back(read_numbers<std::uint32_t>(element, "functions"))) {
    if (index >= map.functions.size()) element.reject("it names a function that is not listed");
  }
}

}  // namespace

std::string test_map_document(const TestMap& map) {
  XmlWriter xml("test-map");
  xml.set("commit", map.commit).set("setup", map.setup);
  for (const auto& [file, digest] : map.sources)
    xml.open("source").set("file", file).set("digest", digest).close();
  for (const SourceFunction& function : map.functions) {
    xml.open("function").set("file", function.file).set("name", function.name);
    xml.set_number("opening", function.opening_line).set_number("last", function.last_line).close();
  }
  std::vector<std::vector<StepId>> steps(map.sets.size());
  for (const auto& [step, set] : map.set_of_step) steps[set].push_back(step);
  for (std::size_t set = 0; set < map.sets.size(); ++set) {
    xml.open("executed").set("functions", format_hexadecimal_list(map.sets[set]));
    xml.set("steps", format_hexadecimal_list(steps[set])).close();
  }
  return xml.finish();
}

TestMap read_test_map_document(const std::filesystem::path& file) {
  TestMap map;
  read_document(file, read_file(file), "test-map", [&](const XmlElement& root) {
    map.commit = root.required("commit");
    map.setup = root.required("setup");
    for (const XmlElement& element : root.children()) {
      if (element.name() == "source") {
        map.sources[element.required("file")] = element.required("digest");
      } else if (element.name() == "function") {
        map.functions.push_back({element.required("file"), element.text("name"),
                                 element.whole_number("opening"), element.whole_number("last")});
      } else if (element.name() == "executed") {
        read_set(element, map);
      } else {
        element.reject_as_unknown();
      }
    }
  });
  return map;
}

}  // namespace dart
