#include "engine/documents/shard_document.h"

#include <ranges>
#include "engine/documents/suite_records.h"
#include "engine/support/files.h"
#include "engine/support/text.h"

namespace dart {
namespace {

void write_observations(const char* name, const Suite& suite, const Observations& seen,
                        const Catalogue& catalogue, XmlWriter& xml) {
  Suite observed = suite;
  Selection tried(suite.size());
  for (StepIndex step = 1; step < seen.size(); ++step) {
    observed[step].change = seen[step].change;
    if (seen[step].was_tried()) select_with_ancestors(suite, step, tried);
  }
  std::vector<StepIndex> steps = in_reading_order(observed);
  std::erase_if(steps, [&](StepIndex step) { return !tried[step]; });
  xml.open(name);
  StepWriter(observed, catalogue).write(steps, xml, [&](StepIndex step) {
    xml.set_flag("fault", seen[step].fault != nullptr);
    xml.set("obstacle", seen[step].obstacle ? *seen[step].obstacle : "");
  });
  xml.close();
}

Suite read_steps(const XmlElement& section, const Catalogue& catalogue) {
  StepReader steps(catalogue);
  steps.read(section, "", [](const XmlElement& other) { other.reject_as_unknown(); });
  return steps.finish();
}

Observations read_observations(const XmlElement& section, const Catalogue& catalogue, const Suite& suite,
                               const Trace& trace) {
  const Suite observed = read_steps(section, catalogue);
  std::vector<std::shared_ptr<const Fault>> faults;
  for (const Finding& finding : trace.findings)
    faults.push_back(finding.fault ? std::make_shared<Fault>(*finding.fault) : nullptr);

  Observations seen(suite.size());
  for (const XmlElement& element : section.children()) {
    if (element.name() != "step") continue;
    const StepId id = element.hexadecimal("id");
    if (!suite.find(id) || !observed.find(id)) element.reject("this step is not one of the shard's");
    const StepResult& result = trace.results[*trace.suite.find(id)];
    Observation& observation = seen[*suite.find(id)] = {.change = observed[*observed.find(id)].change,
                                                        .seconds = result.seconds,
                                                        .from_snapshot = result.from_snapshot};
    if (const std::string obstacle = element.text("obstacle"); !obstacle.empty())
      observation.obstacle = std::make_shared<std::string>(obstacle);
    if (!element.flag("fault")) continue;
    // A known fault that the application survived gives way to a difference at the same step.
    if ((observation.change || observation.obstacle) && result.finding && !faults[*result.finding]) continue;
    if (!result.finding || !faults[*result.finding]) element.reject("this step's fault is not in trace.xml");
    observation.fault = faults[*result.finding];
  }
  return seen;
}

// False if the element is about steps or widgets.
bool read_setting(const XmlElement& element, ShardEvidence& evidence) {
  if (element.name() == "share") {
    evidence.shard = parse_shard(element.required("shard"));
    evidence.plan = element.required("plan");
    evidence.left_out = element.whole_number("left-out");
    evidence.remodelled = element.flag("remodelled");
    evidence.project = element.text("project");
    evidence.tree = element.text("tree");
    evidence.configuration_digest = element.text("configuration");
    evidence.program = element.text("program");
    const std::string entries = element.text("entries");
    evidence.project_entries = split(entries, ' ') | std::ranges::to<std::set<std::string>>();
  } else if (element.name() == "expects") {
    Expectation& expectation = evidence.expectations.emplace_back(element.required("event"));
    for (const XmlElement& child : element.children()) {
      (child.name() == "when"     ? expectation.when
       : child.name() == "before" ? expectation.before
                                  : expectation.after)
          .push_back(Condition::parse(child.required("text")));
    }
  } else if (element.name() == "oracle") {
    evidence.oracle = {.record = element.choice<Level>("record"),
                       .compare = element.choice<Level>("compare"),
                       .geometry = element.flag("geometry"),
                       .colours = element.flag("colours")};
    for (const XmlElement& child : element.children())
      evidence.oracle.ignore.push_back(child.text("pattern"));
  } else if (element.name() == "rename") {
    evidence.renamed[element.required("path")] = {element.choice<Difference::Kind>("kind"),
                                                  element.text("path"), element.text("property"),
                                                  element.text("from"), element.text("to")};
  } else if (element.name() == "source") {
    ShardSource& source = evidence.sources[element.required("file")] = {element.text("digest")};
    for (const XmlElement& line : element.children())
      source.lengths[line.whole_number("number")] = line.whole_number("length");
  } else {
    return false;
  }
  return true;
}

void write_settings(const ShardEvidence& evidence, XmlWriter& xml) {
  xml.open("share").set("shard", to_text(evidence.shard)).set("plan", evidence.plan);
  xml.set_number("left-out", static_cast<double>(evidence.left_out))
      .set_flag("remodelled", evidence.remodelled);
  xml.set("project", evidence.project.string()).set("tree", evidence.tree);
  xml.set("configuration", evidence.configuration_digest).set("program", evidence.program);
  xml.set("entries", join(evidence.project_entries, " ")).close();
  for (const Expectation& expectation : evidence.expectations) {
    xml.open("expects").set("event", expectation.event);
    for (const auto& [name, conditions] : {std::pair{"when", &expectation.when},
                                           {"before", &expectation.before},
                                           {"after", &expectation.after}}) {
      for (const Condition& condition : *conditions) xml.open(name).set("text", condition.text).close();
    }
    xml.close();
  }

  const OracleSettings& oracle = evidence.oracle;
  xml.open("oracle").set("record", name_of(oracle.record)).set("compare", name_of(oracle.compare));
  xml.set_flag("geometry", oracle.geometry).set_flag("colours", oracle.colours);
  for (const std::string& pattern : oracle.ignore) xml.open("ignore").set("pattern", pattern).close();
  xml.close();

  for (const auto& [path, rename] : evidence.renamed) {
    xml.open("rename").set("kind", name_of(rename.kind)).set("path", path).set("property", rename.property);
    xml.set("from", rename.expected).set("to", rename.actual).close();
  }
  for (const auto& [path, source] : evidence.sources) {
    xml.open("source").set("file", path).set("digest", source.digest);
    for (const auto& [line, length] : source.lengths)
      xml.open("line").set_number("number", line).set_number("length", length).close();
    xml.close();
  }
}

}  // namespace

std::string shard_document(const ShardEvidence& evidence) {
  XmlWriter xml("shard");
  write_settings(evidence, xml);
  const Catalogue catalogue(evidence.suite);
  for (const WidgetPtr& widget : catalogue.widgets()) catalogue.write_widget(*widget, xml);
  xml.open("expected");
  StepWriter(evidence.suite, catalogue).write(in_reading_order(evidence.suite), xml, [&](StepIndex step) {
    xml.set("part", evidence.suite[step].part);
  });
  xml.close();
  write_observations("first", evidence.suite, evidence.first, catalogue, xml);
  write_observations("second", evidence.suite, evidence.second, catalogue, xml);
  return xml.finish();
}

ShardEvidence read_shard_document(const std::filesystem::path& file, const Trace& trace) {
  ShardEvidence evidence;
  read_document(file, read_file(file), "shard", [&](const XmlElement& root) {
    Catalogue catalogue;
    for (const XmlElement& element : root.children()) {
      if (element.name() == "widget") {
        catalogue.read_widget(element);
      } else if (element.name() == "expected") {
        catalogue.finish_reading();
        evidence.suite = read_steps(element, catalogue);
        if (!trace.suite.model && digest_of_steps(evidence.suite) != digest_of_steps(trace.suite))
          element.reject("the trace.xml beside it is of another run");
      } else if (element.name() == "first" || element.name() == "second") {
        (element.name() == "first" ? evidence.first : evidence.second) =
            read_observations(element, catalogue, evidence.suite, trace);
      } else if (!read_setting(element, evidence)) {
        element.reject_as_unknown();
      }
    }
    if (evidence.plan.empty() || evidence.first.size() != evidence.suite.size() ||
        evidence.second.size() != evidence.suite.size())
      root.reject("a part of it is missing");
  });
  return evidence;
}

}  // namespace dart
