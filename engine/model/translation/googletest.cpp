#include "engine/model/translation/translation.h"

namespace dart::model {
namespace {

constexpr const char* file = R"template(// Written by `dart-ci translate` from a model. Change that, not this.
// The tests write a trace to the file that DART_CI_TRACE names, or else to trace.xml.
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

${prologue}

namespace {

// A step counts as failed until it has passed, so the file is whole and true even after a crash.
class DartTrace {
 public:
  static std::string escaped(const std::string& text) {
    static const std::map<char, std::string> special{{'\\', "\\\\"},   {'&', "&amp;"}, {'<', "&lt;"},
                                                     {'"', "&quot;"}, {'\n', "\\n"},  {'\t', "\\t"}};
    std::string result;
    for (const char byte : text) {
      const auto found = special.find(byte);
      result += found != special.end() ? found->second : std::string(1, static_cast<unsigned char>(byte) < ' ' ? '?' : byte);
    }
    return result;
  }

  static std::string difference(const std::string& path, const char* property, const std::string& expected,
                                const std::string& actual) {
    return "<difference kind=\"changed\" path=\"" + escaped(path) + "\" property=\"" + property +
           "\" expected=\"" + escaped(expected) + "\" actual=\"" + escaped(actual) + "\"/>";
  }

  void begin(const std::string& record, const std::string& event) {
    failures_ += pending_;
    pending_ = "<step " + record + " verdict=\"failed\">" + difference(event, "answer", "ok", "the test ended here") +
               "</step>\n";
    write("");
  }

  void end(const std::string& record, const std::map<std::string, std::string>& observed, int outcome,
           const std::string& differences) {
    const std::string change = std::to_string(++changes_);
    std::string text = "<step " + record + " change=\"" + change + "\" verdict=\"" +
                       (differences.empty() ? "passed\" happened=\"" + std::to_string(outcome) : "failed") + "\">" +
                       differences + "</step>\n<change id=\"" + change + "\">";
    for (const auto& variable : observed)
      text += "<show path=\"" + escaped(variable.first) + "\" role=\"label\" value=\"" + escaped(variable.second) + "\"/>";
    text += "</change>\n";
    pending_.clear();
    if (!differences.empty()) failures_ += text;
    write(differences.empty() ? text : "");
  }

 private:
  // Failures stay last, since the last record of a step is the one that counts.
  void write(const std::string& passed) {
    if (!file_.is_open()) {
      file_.open(path_);
      end_of_passes_ = (file_ << ${head}).tellp();
    }
    end_of_passes_ = (file_.seekp(end_of_passes_) << passed).tellp();
    file_ << failures_ << pending_ << "</trace>\n" << std::flush;
    if (!file_) FAIL() << "cannot write " << path_;
    std::error_code not_a_plain_file;
    std::filesystem::resize_file(path_, static_cast<std::streamoff>(file_.tellp()), not_a_plain_file);
  }

  std::filesystem::path path_ =
      std::filesystem::absolute(std::getenv("DART_CI_TRACE") != nullptr ? std::getenv("DART_CI_TRACE") : "trace.xml");
  std::ofstream file_;
  std::streampos end_of_passes_;
  std::string failures_;
  std::string pending_;
  long changes_ = 0;
} dart_trace;

class ${suite} : public testing::Test {
 protected:
${fixture}

  void TearDown() override {
${teardown}
  }

  void dart_observe() {
${readings}  }

  bool dart_agrees([[maybe_unused]] const std::string& variable, const std::string& expected, const std::string& observed) {
${checks}    return expected == observed;
  }

  template <typename Value>
  void dart_read(const char* variable, const Value& value) {
    std::ostringstream text;
    text.precision(15);
    text << std::boolalpha << value;
    dart_observed[variable] = text.str();
  }

  void dart_begin(const char* event, const char* record) {
    dart_event = event;
    dart_record = record;
    dart_allowed.clear();
    dart_trace.begin(record, event);
    dart_way += std::string("\n  ") + event;
  }

  // Each variable is followed by its value.
  void dart_allow(int outcome, std::initializer_list<const char*> values) { dart_allowed.emplace_back(outcome, values); }

  bool dart_judge() {
    dart_observe();
    std::string differences = HasFailure() ? DartTrace::difference(dart_event, "answer", "ok", "an assertion failed") : "";
    std::string message;
    std::size_t fewest = HasFailure() ? 0 : dart_observed.size() + 1;
    for (const auto& allowed : dart_allowed) {
      std::size_t count = 0;
      std::string records;
      std::string lines;
      for (auto value = allowed.second.begin(); value != allowed.second.end(); value += 2) {
        const std::string& observed = dart_observed[value[0]];
        if (dart_agrees(value[0], value[1], observed)) continue;
        ++count;
        records += DartTrace::difference(value[0], "value", value[1], observed);
        lines += std::string(value[0]) + " is \"" + observed + "\", but the model says \"" + value[1] + "\"\n";
      }
      if (count >= fewest) continue;
      fewest = count;
      dart_outcome = allowed.first;
      differences = records;
      message = lines;
    }
    dart_trace.end(dart_record, dart_observed, dart_outcome, differences);
    if (!differences.empty()) ADD_FAILURE() << message << "after these steps:" << dart_way;
    return differences.empty();
  }

${routines}
  std::string dart_event;
  std::string dart_record;
  std::string dart_way;
  std::map<std::string, std::string> dart_observed;
  std::vector<std::pair<int, std::vector<const char*>>> dart_allowed;
  int dart_outcome = 0;
};
${tests}
}  // namespace
)template";

}  // namespace

Template googletest_template() {
  return {
      .quoting = Template::Quoting::c,
      .file = file,
      .test = "\nTEST_F(${suite}, Test${id}) {\n${steps}}\n",
      .routine = "  void dart_from_${id}() {\n${steps}  }\n",
      .step = "  dart_begin(${event}, ${record});\n${calls}${outcomes}  if (!dart_judge()) return;\n${forks}",
      .call = "  {\n    ${code}\n  }\n",
      .outcome = "  dart_allow(${outcome}, {${comparisons}});\n",
      .comparison = "${variable}, ${expected}, ",
      .follow = "  if (dart_outcome == ${outcome}) return dart_from_${id}();\n",
      .stop = "  if (dart_outcome == ${outcome}) return;\n",
      .reading = "    dart_read(${variable}, (${code}));\n",
      .check = "    if (variable == ${variable}) return (${code});\n"};
}

}  // namespace dart::model
