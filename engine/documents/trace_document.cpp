#include "engine/documents/trace_document.h"

#include <format>

#include "engine/documents/gui_records.h"
#include "engine/documents/suite_records.h"
#include "engine/support/files.h"

namespace dart {
namespace {

void write_differences(const std::vector<Difference>& differences, XmlWriter& xml) {
  for (const Difference& difference : differences) {
    xml.open("difference")
        .set("kind", name_of(difference.kind))
        .set("path", difference.widget)
        .set("property", difference.property);
    xml.set("expected", difference.expected).set("actual", difference.actual).close();
  }
}

Difference read_difference(const XmlElement& element) {
  return {element.choice<Difference::Kind>("kind"), element.text("path"), element.text("property"),
          element.text("expected"), element.text("actual")};
}

void write_finding(const Finding& finding, const Suite& suite, XmlWriter& xml) {
  xml.open("finding")
      .set("id", finding.id)
      .set("kind", name_of(finding.kind))
      .set("standing", name_of(finding.standing));
  xml.set("headline", finding.headline)
      .set("step", to_text(suite[finding.step].id))
      .set_number("tests", finding.tests);
  xml.set_number("cold-attempts", finding.cold_attempts)
      .set_number("cold-showings", finding.cold_showings)
      .set_flag("intermittent", finding.is_intermittent)
      .set("output", finding.output);
  write_differences(finding.differences, xml);
  for (const Mask& mask : finding.masks) write_mask(mask, "mask", xml);
  for (const std::string& file : finding.screenshots) xml.open("screenshot").set("file", file).close();
  if (finding.fault) {
    xml.open("fault").set("summary", finding.fault->summary).close();
    for (const Frame& frame : finding.fault->stack) {
      xml.open("frame").set("function", frame.function).set("module", frame.module).set("file", frame.file);
      xml.set_number("line", frame.line)
          .set_flag("own", frame.own)
          .set("offset", frame.offset == 0 ? "" : std::format("{:x}", frame.offset))
          .close();
    }
  }
  xml.close();
}

StepIndex step_named_by(const XmlElement& element, const char* attribute, const Suite& suite) {
  const auto step = suite.find(element.hexadecimal(attribute));
  if (!step) element.reject("it names a step that is not in the trace");
  return *step;
}

Finding read_finding(const XmlElement& element, const Suite& suite) {
  Finding finding{.id = element.required("id"),
                  .kind = element.choice<Finding::Kind>("kind"),
                  .standing = element.choice<Finding::Standing>("standing"),
                  .headline = element.text("headline"),
                  .step = step_named_by(element, "step", suite),
                  .output = element.text("output"),
                  .tests = element.whole_number("tests"),
                  .cold_attempts = element.whole_number("cold-attempts"),
                  .cold_showings = element.whole_number("cold-showings"),
                  .is_intermittent = element.flag("intermittent")};
  for (const XmlElement& child : element.children()) {
    if (child.name() == "difference") {
      finding.differences.push_back(read_difference(child));
    } else if (child.name() == "mask") {
      finding.masks.push_back(read_mask(child));
    } else if (child.name() == "screenshot") {
      finding.screenshots.push_back(child.required("file"));
    } else if (child.name() == "fault" && finding.is_fault()) {
      finding.fault = Fault{static_cast<Fault::Kind>(finding.kind), child.text("summary")};
    } else if (child.name() == "frame" && finding.fault) {
      finding.fault->stack.push_back({child.text("function"), child.text("module"), child.text("file"),
                                      child.whole_number("line"), child.flag("own"),
                                      child.hexadecimal("offset")});
    } else {
      child.reject_as_unknown();
    }
  }
  return finding;
}

void write_run(const Trace& trace, XmlWriter& xml) {
  xml.open("run")
      .set("application", trace.application)
      .set_flag("recording", trace.recording)
      .set_flag("cancelled", trace.cancelled)
      .set_flag("untouched", trace.untouched);
  xml.set("baseline", trace.baseline)
      .set("level", name_of(trace.level))
      .set_flag("count-menus", trace.count_menus);
  xml.set_number("seconds", trace.seconds).set_number("jobs", trace.jobs).set("failure", trace.failure);
  for (const auto& [name, count] : {std::pair{"left-out", trace.left_out},
                                    {"properties", trace.properties},
                                    {"masked-properties", trace.masked_properties},
                                    {"checked-cold", trace.checked_cold}}) {
    xml.set_number(name, static_cast<double>(count));
  }
  xml.close();
  write_provenance(trace.provenance, "version", xml);
  write_provenance(trace.baseline_provenance, "baseline-version", xml);
  for (const std::string& note : trace.notes) xml.open("note").set("text", note).close();
  for (const std::string& text : trace.unevaluated_expectations)
    xml.open("unevaluated").set("text", text).close();
  for (const auto& [reason, cost] : trace.cold) {
    xml.open("cold")
        .set("reason", reason)
        .set_number("restarts", static_cast<double>(cost.restarts))
        .set_number("seconds", cost.seconds)
        .close();
  }
  for (const std::string& word : trace.command) xml.open("argument").set("text", word).close();
  for (const FileCoverage& file : trace.code) {
    xml.open("source")
        .set("file", file.path)
        .set_number("lines", file.lines)
        .set_number("covered", file.covered);
    for (const auto& [length, lines] : file.covered_by_length)
      xml.open("up-to").set_number("length", length).set_number("covered", lines).close();
    xml.close();
  }
  for (const Mask& mask : trace.masks) write_mask(mask, "mask", xml);
  for (const Mask& mask : trace.masks_for_new_tests) write_mask(mask, "new-mask", xml);
}

// False if the element says nothing of the run as a whole.
bool read_run(const XmlElement& element, Trace& trace) {
  const std::string_view name = element.name();
  if (name == "run") {
    trace.application = element.text("application");
    trace.recording = element.flag("recording");
    trace.cancelled = element.flag("cancelled");
    trace.untouched = element.flag("untouched");
    trace.failure = element.text("failure");
    trace.baseline = element.text("baseline");
    trace.level = element.choice<Level>("level");
    trace.count_menus = element.flag("count-menus");
    trace.seconds = element.number("seconds");
    trace.jobs = element.whole_number("jobs");
    trace.left_out = element.whole_number("left-out");
    trace.properties = element.whole_number("properties");
    trace.masked_properties = element.whole_number("masked-properties");
    trace.checked_cold = element.whole_number("checked-cold");
  } else if (name == "version" || name == "baseline-version") {
    read_version(element, name == "version" ? trace.provenance : trace.baseline_provenance);
  } else if (name == "mask" || name == "new-mask") {
    (name == "mask" ? trace.masks : trace.masks_for_new_tests).push_back(read_mask(element));
  } else if (name == "note" || name == "argument") {
    (name == "note" ? trace.notes : trace.command).push_back(element.text("text"));
  } else if (name == "unevaluated") {
    trace.unevaluated_expectations.push_back(element.text("text"));
  } else if (name == "source") {
    trace.code.push_back(
        {element.required("file"), element.whole_number("lines"), element.whole_number("covered")});
    for (const XmlElement& child : element.children())
      trace.code.back().covered_by_length[child.whole_number("length")] = child.whole_number("covered");
  } else if (name == "cold") {
    trace.cold[element.required("reason")] = {static_cast<std::uint64_t>(element.whole_number("restarts")),
                                              element.number("seconds")};
  } else {
    return false;
  }
  return true;
}

void read_result(const XmlElement& element, Trace& trace) {
  StepResult& result = trace.results[step_named_by(element, "id", trace.suite)];
  result = {element.choice<Verdict>("verdict"), element.flag("snapshot"),
            static_cast<float>(element.number("seconds"))};
  for (const XmlElement& child : element.children()) result.differences.push_back(read_difference(child));
  if (element.text("finding").empty()) return;
  result.finding = element.whole_number("finding");
  if (*result.finding >= trace.findings.size()) element.reject("it names a finding that is not in the trace");
}

void read_trace(const XmlElement& root, Trace& trace) {
  const std::vector<XmlElement> elements = root.children();
  GuiReader gui;
  for (const XmlElement& element : elements) {
    const bool is_for_later = StepReader::takes(element.name()) || element.name() == "finding";
    if (!is_for_later && !gui.read(element) && !read_run(element, trace)) element.reject_as_unknown();
  }
  trace.gui = gui.finish();
  StepReader steps(gui.catalogue);
  steps.read(root, "", [](const XmlElement&) {});
  trace.suite = steps.finish();
  trace.results.resize(trace.suite.size());
  for (const XmlElement& element : elements) {
    if (element.name() == "finding") trace.findings.push_back(read_finding(element, trace.suite));
  }
  for (const XmlElement& element : elements) {
    if (element.name() == "step") read_result(element, trace);
  }
}

}  // namespace

std::string trace_document(const Trace& trace) {
  XmlWriter xml("trace");
  write_run(trace, xml);
  for (const Finding& finding : trace.findings) write_finding(finding, trace.suite, xml);
  const Catalogue catalogue(trace.suite);
  write_gui_records(trace.gui, catalogue, [&](const std::string&) -> XmlWriter& { return xml; });
  StepWriter(trace.suite, catalogue).write(in_reading_order(trace.suite), xml, [&](StepIndex step) {
    const StepResult& result = trace.results[step];
    xml.set("part", trace.suite[step].part)
        .set("verdict", name_of(result.verdict))
        .set_flag("snapshot", result.from_snapshot);
    xml.set_number("seconds", result.seconds)
        .set("finding", result.finding ? std::to_string(*result.finding) : "");
    write_differences(result.differences, xml);
  });
  return xml.finish();
}

Trace read_trace_document(const std::filesystem::path& file) {
  Trace trace;
  read_document(file, read_file(file), "trace", [&](const XmlElement& root) { read_trace(root, trace); });
  return trace;
}

}  // namespace dart
