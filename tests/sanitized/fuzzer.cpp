// libFuzzer's way into each parser. PARSER names one. Any input must be read, or refused with an Error.
#include <cstdlib>
#include <functional>
#include <map>

#include "dart-ci/configuration/configuration.h"
#include "dart-ci/model/model_files.h"
#include "engine/documents/baseline_documents.h"
#include "engine/documents/shard_document.h"
#include "engine/documents/test_map_document.h"
#include "engine/documents/trace_document.h"
#include "engine/documents/tracefile.h"
#include "engine/gui/path.h"
#include "engine/guidance/condition.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/text.h"
#include "platform/coverage/notes.h"
#include "tests/temporary_folder.h"

namespace dart {
namespace {

std::filesystem::path as_file(const char* name, std::string_view content) {
  static const TemporaryFolder folder;
  write_file(folder / name, content);
  return folder / name;
}

// Each file is a form feed, a line with its name, and its content.
Documents unpack(std::string_view input) {
  Documents files;
  for (const std::string_view file : split(input, '\f')) {
    if (const std::size_t end = file.find('\n'); end != std::string_view::npos)
      files.emplace(file.substr(0, end), file.substr(end + 1));
  }
  return files;
}

void read_shard(std::string_view input) {
  Documents files = unpack(input);
  const Trace trace = read_trace_document(as_file("trace.xml", files["trace.xml"]));
  trace_document(trace);
  read_shard_document(as_file("shard.xml", files["shard.xml"]), trace);
}

void read_line(std::string_view input) {
  const std::string text = printable(input);
  if (printable(text) != text || unquote(quote(input)) != text) std::abort();
  const std::size_t middle = text.size() / 2;
  matches(text.substr(0, middle), text.substr(middle));
  is_within(text, parent_of(text));
  if (text.starts_with("click ") || text.starts_with("type ")) {
    Event::parse(text);
  } else {
    Condition::parse(text);
  }
}

const std::map<std::string, std::function<void(std::string_view)>> parsers{
    {"configuration", [](std::string_view input) { load_configuration(as_file("dart-ci.yml", input)); }},
    {"rules", [](std::string_view input) { load_model_files({as_file("model.yml", input)}); }},
    {"graphwalker", [](std::string_view input) { load_model_files({as_file("model.json", input)}); }},
    {"graphml", [](std::string_view input) { load_model_files({as_file("model.graphml", input)}); }},
    {"baseline",
     [](std::string_view input) { baseline_documents(read_baseline(unpack(input), "baseline")); }},
    {"suite",
     [](std::string_view input) { suite_document(read_suite_document(as_file("suite.xml", input))); }},
    {"trace", read_shard},
    {"test-map", [](std::string_view input) { read_test_map_document(as_file("map.xml", input)); }},
    {"notes", [](std::string_view input) { read_notes(as_file("notes.gcno", input)); }},
    {"tracefile", [](std::string_view input) { line_counts_of(in_classic_format(input)); }},
    {"line", read_line},
};

}  // namespace
}  // namespace dart

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static const char* const name = std::getenv("PARSER");
  static const auto& parse = dart::parsers.at(name == nullptr ? "" : name);
  try {
    parse({bytes, size});
  } catch (const dart::Error&) {
    // A refusal with a message is a right answer.
  }
  return 0;
}
