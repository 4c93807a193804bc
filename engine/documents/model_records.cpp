#include "engine/documents/model_records.h"

#include <algorithm>
#include <charconv>
#include <format>

#include "engine/support/text.h"

namespace dart {
namespace {

// Far more than any suite can cover. A damaged count must not become an allocation.
constexpr std::uint32_t most_tasks = 1U << 28;

void write_values(const Values& values, XmlWriter& xml) {
  for (const auto& [variable, value] : values) xml.open("value").set("of", variable).set("is", value).close();
}

void read_value(const XmlElement& element, Values& values) {
  if (element.name() != "value") element.reject_as_unknown();
  values[element.required("of")] = element.text("is");
}

std::vector<std::uint32_t> numbers_in(std::string_view list, const XmlElement& element) {
  std::vector<std::uint32_t> numbers;
  for (const std::string_view word : split(list, ' ')) {
    const auto [end, error] = std::from_chars(word.begin(), word.end(), numbers.emplace_back());
    if (error != std::errc() || end != word.end()) element.reject(quote(list) + " is not a list of numbers");
  }
  return numbers;
}

std::vector<Call> read_calls(const XmlElement& stimulus) {
  std::vector<Call> calls;
  for (const XmlElement& element : stimulus.children()) {
    Call& call = calls.emplace_back(Call{element.required("name")});
    for (const XmlElement& argument : element.children())
      call.arguments.emplace_back(argument.required("of"), argument.text("is"));
  }
  return calls;
}

ModelOutline::Directive read_directive(const XmlElement& element) {
  const auto count = [&](const char* name) {
    const std::uint32_t number = element.whole_number(name);
    if (number > most_tasks) element.reject(std::format("{} is over the limit of {}", name, most_tasks));
    return number;
  };
  return {element.required("name"), count("first"), count("tasks"), count("uncoverable")};
}

}  // namespace

void write_outline(const ModelOutline& outline, XmlWriter& xml) {
  xml.open("model").set("name", outline.name).set("digest", outline.digest);
  xml.set_number("states", outline.states).set_number("transitions", outline.transitions);
  for (const std::string& file : outline.files) xml.open("file").set("path", file).close();
  for (const std::string& note : outline.notes) xml.open("note").set("text", note).close();
  for (const auto& [name, kind, range] : outline.variables) {
    xml.open("variable").set("name", name).set("kind", name_of(kind)).set("range", range);
    xml.set_flag("drawn", std::ranges::count(outline.drawn, name) > 0).close();
  }
  for (const auto& [event, calls] : outline.stimuli) {
    xml.open("stimulus").set("event", event.id());
    for (const Call& call : calls) {
      xml.open("call").set("name", call.name);
      for (const auto& [parameter, value] : call.arguments)
        xml.open("value").set("of", parameter).set("is", value).close();
      xml.close();
    }
    xml.close();
  }
  for (const auto& [name, first, tasks, uncoverable] : outline.directives) {
    xml.open("directive").set("name", name).set_number("first", first).set_number("tasks", tasks);
    xml.set_number("uncoverable", uncoverable).close();
  }
  for (const auto& [task, gap] : outline.gaps)
    xml.open("gap").set_number("task", task).set("name", gap.task).set("reason", gap.reason).close();
  for (const auto& [from, to, stimulus] : outline.arrows)
    xml.open("arrow").set("from", from).set("to", to).set("stimulus", stimulus).close();
  xml.close();
}

ModelOutline read_outline(const XmlElement& element) {
  ModelOutline outline{.name = element.text("name"),
                       .digest = element.text("digest"),
                       .states = static_cast<std::uint64_t>(element.whole_number("states")),
                       .transitions = static_cast<std::uint64_t>(element.whole_number("transitions"))};
  for (const XmlElement& child : element.children()) {
    if (child.name() == "file") {
      outline.files.push_back(child.required("path"));
    } else if (child.name() == "note") {
      outline.notes.push_back(child.text("text"));
    } else if (child.name() == "variable") {
      outline.variables.push_back({child.required("name"),
                                   child.choice<VariableKind>("kind", VariableKind::state),
                                   child.text("range")});
      if (child.flag("drawn")) outline.drawn.push_back(child.text("name"));
    } else if (child.name() == "stimulus") {
      outline.stimuli[child.event("event")] = read_calls(child);
    } else if (child.name() == "directive") {
      outline.directives.push_back(read_directive(child));
    } else if (child.name() == "gap") {
      outline.gaps[child.whole_number("task")] = {child.text("name"), child.text("reason")};
    } else if (child.name() == "arrow") {
      outline.arrows.push_back({child.text("from"), child.required("to"), child.required("stimulus")});
    } else {
      child.reject_as_unknown();
    }
  }
  return outline;
}

void PredictionWriter::write_attributes(const Prediction& prediction, XmlWriter& xml) {
  if (prediction.allowed) {
    const auto [entry, is_new] = numbers_.try_emplace(prediction.allowed.get(), named_.size());
    if (is_new) named_.push_back(entry->first);
    xml.set("expect", std::to_string(entry->second));
  }
  std::string covers;
  std::uint32_t outcomes_passed = 0;
  for (const auto [outcome, task] : prediction.claims) {
    for (; outcomes_passed < outcome; ++outcomes_passed) covers += ';';
    covers.append(covers.empty() || covers.back() == ';' ? "" : " ").append(std::to_string(task));
  }
  xml.set("covers", covers).set("happened", join(prediction.happened, " "));
}

void PredictionWriter::write_expectations(XmlWriter& xml) const {
  for (std::size_t number = 0; number < named_.size(); ++number) {
    xml.open("expectation").set("id", std::to_string(number));
    for (const AllowedOutcome& outcome : *named_[number]) {
      xml.open("outcome").set("name", outcome.name);
      write_values(outcome.changes, xml);
      for (const Values& outputs : outcome.outputs) {
        write_values(outputs, xml.open("outputs"));
        xml.close();
      }
      xml.close();
    }
    xml.close();
  }
}

void PredictionReader::read_expectation(const XmlElement& element) {
  AllowedOutcomes expectation;
  for (const XmlElement& child : element.children()) {
    if (child.name() != "outcome") child.reject_as_unknown();
    AllowedOutcome& outcome = expectation.emplace_back(AllowedOutcome{child.text("name")});
    for (const XmlElement& part : child.children()) {
      if (part.name() != "outputs") {
        read_value(part, outcome.changes);
        continue;
      }
      Values& outputs = outcome.outputs.emplace_back();
      for (const XmlElement& value : part.children()) read_value(value, outputs);
    }
  }
  if (expectation.empty()) element.reject("this <expectation> allows no <outcome>");
  expectations_[element.required("id")] = std::make_shared<const AllowedOutcomes>(std::move(expectation));
}

std::shared_ptr<const Prediction> PredictionReader::read_attributes(const XmlElement& step) const {
  const std::string expect = step.text("expect");
  Prediction prediction{.happened = numbers_in(step.text("happened"), step)};
  if (expect.empty() && prediction.happened.empty()) return nullptr;
  if (!expect.empty()) {
    const auto found = expectations_.find(expect);
    if (found == expectations_.end()) step.reject("this step's expectation is not in the file");
    prediction.allowed = found->second;
    if (std::ranges::any_of(prediction.happened,
                            [&](auto outcome) { return outcome >= found->second->size(); }))
      step.reject("this step's expectation has no such outcome");
  }
  const std::string covers = step.text("covers");
  for (std::uint32_t outcome = 0; const std::string_view tasks : split(covers, ';')) {
    for (const TaskId task : numbers_in(tasks, step)) prediction.claims.push_back({outcome, task});
    ++outcome;
  }
  return std::make_shared<const Prediction>(std::move(prediction));
}

}  // namespace dart
