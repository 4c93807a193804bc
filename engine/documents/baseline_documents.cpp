#include "engine/documents/baseline_documents.h"

#include <algorithm>
#include <cctype>

#include <ranges>
#include "engine/documents/gui_records.h"
#include "engine/documents/suite_records.h"
#include "engine/support/files.h"
#include "engine/support/hash.h"
#include "engine/support/text.h"
#include "engine/trace/trace.h"

namespace dart {
namespace {

constexpr std::string_view added_part = "added-";
// A parser holds a whole file, at many times its size.
constexpr std::size_t most_steps_in_file = 20'000;
constexpr std::size_t longest_file_name = 60;

// Safe on every file system, and different for different components even where case is not told apart.
std::string file_name_for(const std::string& component, const GuiModel& gui) {
  std::string name(first_bytes(component, longest_file_name));
  std::ranges::replace_if(
      name, [](unsigned char character) { return std::isalnum(character) == 0 && character != '_'; }, '-');
  const auto is_its_twin = [&](const auto& other) {
    const auto lower = [](unsigned char character) { return std::tolower(character); };
    return other.first != component && std::ranges::equal(other.first, component, {}, lower, lower);
  };
  const bool is_plain =
      name == component && !name.starts_with(added_part) && std::ranges::none_of(gui.components, is_its_twin);
  return is_plain ? name : "_" + name + '-' + hexadecimal(hash_of(component), 6);
}

template <typename Enum>
std::string words_of(const std::set<Enum>& values) {
  std::string words;
  for (const Enum value : values) words.append(words.empty() ? "" : " ").append(name_of(value));
  return words;
}

template <typename Enum>
std::set<Enum> read_words(const XmlElement& element, const char* attribute) {
  const std::string words = element.text(attribute);
  std::set<Enum> values;
  for (const std::string_view word : split(words, ' ')) values.insert(element.to_choice<Enum>(word));
  return values;
}

void write_known_failure(const KnownFailure& known, XmlWriter& xml) {
  xml.open(known.approved ? "known-failure" : "open-failure")
      .set("signature", known.signature)
      .set("step", to_text(known.step))
      .set_flag("intermittent", known.is_intermittent);
  if (!known.observed_steps.empty()) {
    for (const Event event : known.events) xml.open("at").set("event", event.id()).close();
    for (const StepId step : known.observed_steps) {
      if (step != known.step) xml.open("in").set("step", to_text(step)).close();
    }
  }
  xml.close();
}

KnownFailure read_known_failure(const XmlElement& element) {
  KnownFailure known{.signature = element.required("signature"),
                     .step = element.hexadecimal("step"),
                     .approved = element.name() == "known-failure",
                     .is_intermittent = element.flag("intermittent")};
  for (const XmlElement& child : element.children()) {
    if (child.name() == "at") {
      known.events.insert(child.event("event"));
    } else if (child.name() == "in") {
      known.observed_steps.insert(child.hexadecimal("step"));
    } else {
      child.reject_as_unknown();
    }
    known.observed_steps.insert(known.step);
  }
  return known;
}

// dart-ci 0.1 stored only the signature and the step.
void infer_failure_scopes(Baseline& baseline) {
  for (KnownFailure& known : baseline.known_failures) {
    const auto step = baseline.suite.find(known.step);
    if (!step || !known.observed_steps.empty()) continue;
    known.events = {baseline.suite[*step].event};
    known.is_unscoped = baseline.suite[*step].change != nullptr;
  }
}

std::string suite_head(const Baseline& baseline) {
  XmlWriter xml("suite");
  xml.open("oracle")
      .set("level", name_of(baseline.level))
      .set("properties", words_of(baseline.properties))
      .set("verbs", words_of(baseline.verbs))
      .set("effects", words_of(baseline.effects))
      .close();
  if (!baseline.program.empty()) xml.open("program").set("name", baseline.program).close();
  if (baseline.project_entries)
    xml.open("project").set("entries", join(*baseline.project_entries, " ")).close();
  write_provenance(baseline.provenance, "version", xml);
  for (const Mask& mask : baseline.masks) write_mask(mask, "mask", xml);
  for (const KnownFailure& known : baseline.known_failures) write_known_failure(known, xml);
  return xml.finish();
}

std::string stand_ins_document(const StandIns& stand_ins) {
  XmlWriter xml("suite");
  for (const auto& [test, stand_in] : stand_ins)
    xml.open("dropped").set("test", to_text(test)).set("for", to_text(stand_in)).close();
  return xml.finish();
}

void read_suite_head(const XmlElement& element, Baseline& baseline) {
  if (element.name() == "oracle") {
    baseline.level = element.choice<Level>("level");
    baseline.properties = read_words<Property>(element, "properties");
    baseline.verbs = read_words<Verb>(element, "verbs");
    using enum Effect::Kind;
    baseline.effects = element.text("effects").empty()
                           ? std::set{exit, critical, wrote, removed, started, saved}
                           : read_words<Effect::Kind>(element, "effects");
  } else if (element.name() == "version") {
    read_version(element, baseline.provenance);
  } else if (element.name() == "mask") {
    baseline.masks.push_back(read_mask(element));
  } else if (element.name() == "known-failure" || element.name() == "open-failure") {
    baseline.known_failures.push_back(read_known_failure(element));
  } else if (element.name() == "program") {
    baseline.program = element.required("name");
  } else if (element.name() == "project") {
    const std::string entries = element.text("entries");
    baseline.project_entries = split(entries, ' ') | std::ranges::to<std::set<std::string>>();
  } else if (element.name() == "dropped") {
    baseline.stand_ins[element.hexadecimal("test")] = element.hexadecimal("for");
  } else {
    element.reject_as_unknown();
  }
}

std::map<std::string, std::vector<StepIndex>> steps_by_file(const Baseline& baseline) {
  const Suite& suite = baseline.suite;
  std::map<std::string, std::vector<StepIndex>> by_component;
  std::map<std::string, std::vector<StepIndex>> files;
  for (const StepIndex step : in_reading_order(suite)) {
    (suite[step].part.empty() ? by_component[component_of(suite, baseline.gui, step)]
                              : files[suite[step].part])
        .push_back(step);
  }
  for (const auto& [component, steps] : by_component) {
    const std::string name = file_name_for(component, baseline.gui);
    const int digits = steps.size() <= most_steps_in_file        ? 0
                       : steps.size() <= 16 * most_steps_in_file ? 1
                                                                 : 2;
    for (const StepIndex step : steps)
      files[digits == 0 ? name : name + '.' + hexadecimal(suite[suite[step].parent].id, digits)].push_back(
          step);
  }
  return files;
}

void read_gui_records(const XmlElement& root, GuiReader& reader) {
  for (const XmlElement& element : root.children()) {
    if (!reader.read(element)) element.reject_as_unknown();
  }
}

// A baseline that lacks a file would otherwise pass with fewer tests.
void check_complete(const Baseline& baseline, const std::filesystem::path& folder) {
  if (baseline.properties.empty())
    reject_document((folder / "suite.xml").string(), "the file, or its <oracle>, is missing");
  if (baseline.suite.size() == 1)
    reject_document((folder / "suite").string(), "the files with the tests are missing");
  GuiModel gui = baseline.gui;
  for (const Event event : drop_events_without_steps(gui, baseline.suite)) {
    reject_document((folder / "suite").string(), "no file here has the test of " + event.id());
  }
}

}  // namespace

Documents baseline_documents(const Baseline& baseline) {
  const Catalogue catalogue(baseline.suite);
  Documents documents{{"gui.xml", XmlWriter("gui").finish()}, {"suite.xml", suite_head(baseline)}};
  std::map<std::string, XmlWriter> components;
  write_gui_records(baseline.gui, catalogue, [&](const std::string& component) -> XmlWriter& {
    return components.try_emplace(component, "gui").first->second;
  });
  for (auto& [component, xml] : components)
    documents["gui/" + file_name_for(component, baseline.gui) + ".xml"] = xml.finish();
  StepWriter writer(baseline.suite, catalogue);
  for (const auto& [name, steps] : steps_by_file(baseline)) {
    XmlWriter xml("suite");
    writer.write(steps, xml);
    documents["suite/" + name + ".xml"] = xml.finish();
  }
  // No component's file has a word between two dots.
  if (!baseline.stand_ins.empty())
    documents["suite/reduced.tests.xml"] = stand_ins_document(baseline.stand_ins);
  return documents;
}

Baseline read_baseline(const Documents& documents, const std::filesystem::path& folder) {
  if (!documents.contains("gui.xml")) reject_document((folder / "gui.xml").string(), "the file is missing");
  Baseline baseline;
  GuiReader gui;
  for (const auto& [name, content] : documents) {
    if (name.starts_with("gui"))
      read_document(folder / name, content, "gui",
                    [&](const XmlElement& root) { read_gui_records(root, gui); });
  }
  baseline.gui = gui.finish();
  StepReader steps(gui.catalogue);
  for (const auto& [name, content] : documents) {
    if (!name.starts_with("suite")) continue;
    const std::string stem = std::filesystem::path(name).stem();
    read_document(folder / name, content, "suite", [&](const XmlElement& root) {
      steps.read(root, stem.starts_with(added_part) ? stem : "",
                 [&](const XmlElement& element) { read_suite_head(element, baseline); });
    });
  }
  baseline.suite = steps.finish([&](Event event) {
    return baseline.gui.find(event) != nullptr || gui.catalogue.widgets().find(event.widget()) != nullptr;
  });
  check_complete(baseline, folder);
  infer_failure_scopes(baseline);
  return baseline;
}

std::string digest_of(const Documents& documents) {
  std::uint64_t digest = 0;
  for (auto [name, content] : documents) {
    std::erase(content, '\r');
    digest = hash_of(content, hash_of(name, digest));
  }
  return hexadecimal(digest, 16);
}

std::string gui_document(const GuiModel& gui, const Suite& with_widgets) {
  XmlWriter xml("gui");
  write_gui_records(gui, Catalogue(with_widgets), [&](const std::string&) -> XmlWriter& { return xml; });
  return xml.finish();
}

std::string suite_document(const Suite& suite) {
  XmlWriter xml("suite");
  const Catalogue none;
  StepWriter(suite, none).write(in_reading_order(suite), xml);
  return xml.finish();
}

GuiModel read_gui_document(const std::filesystem::path& file) {
  GuiReader reader;
  read_document(file, read_file(file), "gui",
                [&](const XmlElement& root) { read_gui_records(root, reader); });
  return reader.finish();
}

Suite read_suite_document(const std::filesystem::path& file) {
  const Catalogue none;
  StepReader reader(none);
  read_document(file, read_file(file), "suite", [&](const XmlElement& root) {
    reader.read(root, "", [](const XmlElement& element) { element.reject_as_unknown(); });
  });
  return reader.finish();
}

}  // namespace dart
