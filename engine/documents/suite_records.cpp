#include "engine/documents/suite_records.h"

#include <algorithm>
#include <format>

#include "engine/support/error.h"

namespace dart {
namespace {

// Walks over a suite recurse, once for each step of a test.
constexpr std::size_t longest_test = 2000;

void check_prediction(const Step& step, const Suite& suite, StepIndex parent, std::string_view place) {
  if (!step.prediction || !step.prediction->allowed) reject_document(place, "a model's step needs `expect`");
  if (!suite.model->stimuli.contains(stimulus_of(step.event)))
    reject_document(place, "the <model> has no <stimulus> for this step");
  if (parent != Suite::root &&
      std::ranges::count(*suite[parent].prediction->allowed, outcome_followed_by(step.event),
                         &AllowedOutcome::name) != 1)
    reject_document(place, "this step must follow just one outcome of its parent");
}

// A translated test writes a step each time that it takes it.
std::shared_ptr<const Prediction> joined(const std::shared_ptr<const Prediction>& first,
                                         const std::shared_ptr<const Prediction>& second) {
  if (!first || !second) return first ? first : second;
  Prediction both = *first;
  for (const std::uint32_t outcome : second->happened) {
    if (std::ranges::count(both.happened, outcome) == 0) both.happened.push_back(outcome);
  }
  return std::make_shared<const Prediction>(std::move(both));
}

}  // namespace

std::vector<StepIndex> in_reading_order(const Suite& suite) {
  std::vector<StepIndex> order;
  for (std::vector<StepIndex> waiting{Suite::root}; !waiting.empty();) {
    const StepIndex step = waiting.back();
    waiting.pop_back();
    if (step != Suite::root) order.push_back(step);
    const auto first =
        waiting.insert(waiting.end(), suite[step].children.begin(), suite[step].children.end());
    std::sort(first, waiting.end(),
              [&](StepIndex left, StepIndex right) { return suite[left].event > suite[right].event; });
  }
  return order;
}

void StepWriter::write(std::span<const StepIndex> steps, XmlWriter& xml,
                       const std::function<void(StepIndex)>& add) {
  std::map<std::string_view, const Change*> changes;
  PredictionWriter predictions;
  if (suite_.model) write_outline(*suite_.model, xml);
  for (const StepIndex index : steps) {
    const Step& step = suite_[index];
    std::string& change = ids_[step.change.get()];
    if (step.change && change.empty())
      change = step.change->empty() ? "none" : catalogue_.id_of(*step.change);
    if (step.change && !step.change->empty()) changes.emplace(change, step.change.get());
    xml.open("step")
        .set("id", to_text(step.id))
        .set("parent", step.parent == Suite::root ? "" : to_text(suite_[step.parent].id));
    xml.set("event", step.event.id()).set("change", change);
    if (step.is_test())
      xml.set("length", std::to_string(step.length))
          .set("purpose", step.purpose == Purpose::matrix ? "" : name_of(step.purpose));
    if (step.prediction) predictions.write_attributes(*step.prediction, xml);
    if (add) add(index);
    xml.close();
  }
  for (const auto& [id, change] : changes) catalogue_.write_change(*change, id, xml);
  predictions.write_expectations(xml);
}

void StepReader::read(const XmlElement& root, const std::string& part,
                      const std::function<void(const XmlElement&)>& other) {
  const std::vector<XmlElement> elements = root.children();
  std::unordered_map<std::string, ChangePtr> changes{{"", nullptr}, {"none", intern({})}};
  PredictionReader predictions;
  for (const XmlElement& element : elements) {
    if (element.name() == "change") changes[element.required("id")] = catalogue_.read_change(element);
    if (element.name() == "expectation") predictions.read_expectation(element);
    if (element.name() == "model") model_ = std::make_shared<const ModelOutline>(read_outline(element));
  }
  for (const XmlElement& element : elements) {
    if (!takes(element.name())) other(element);
    if (element.name() != "step") continue;
    const auto change = changes.find(element.text("change"));
    if (change == changes.end()) element.reject("this step's change is not in the file");
    const bool is_test = !element.text("length").empty();
    drafts_.push_back(
        {{.id = element.hexadecimal("id"),
          .event = element.event("event"),
          .purpose = is_test ? element.choice<Purpose>("purpose", Purpose::matrix) : Purpose::none,
          .length = std::min<int>(element.whole_number("length"), longest_test),
          .change = change->second,
          .part = part.empty() ? element.text("part") : part,
          .prediction = predictions.read_attributes(element)},
         element.hexadecimal("parent"),
         element.place()});
  }
}

Suite StepReader::finish(const std::function<bool(Event)>& is_current) {
  // Another tool may number its steps as it likes, so the ids in the file serve only to link them.
  std::unordered_multimap<StepId, std::size_t> by_parent;
  for (std::size_t index = drafts_.size(); index-- > 0;) by_parent.emplace(drafts_[index].parent, index);
  Suite suite;
  suite.model = model_;
  struct Link {
    StepId id;
    StepIndex step;
    std::size_t depth;
  };
  for (std::vector<Link> waiting{{0, Suite::root, 0}}; !waiting.empty();) {
    const Link parent = waiting.back();
    waiting.pop_back();
    while (const auto entry = by_parent.extract(parent.id)) {
      Draft& draft = drafts_[entry.mapped()];
      if (!draft.step.part.empty() && is_current && !is_current(draft.step.event)) continue;
      if ((parent.step == Suite::root) != (draft.step.event.verb() == Verb::start))
        reject_document(draft.place, "a test begins with `start`, and has that only once");
      if (parent.depth == longest_test)
        reject_document(draft.place, std::format("this test is over the limit of {} steps", longest_test));
      if (model_) check_prediction(draft.step, suite, parent.step, draft.place);
      const StepIndex index = suite.add(parent.step, draft.step.event);
      if (draft.step.is_test()) suite.mark_test(index, draft.step.purpose, draft.step.length);
      if (!suite[index].change) suite[index].part = std::move(draft.step.part);
      if (!suite[index].change) suite[index].change = std::move(draft.step.change);
      suite[index].prediction = joined(suite[index].prediction, draft.step.prediction);
      waiting.push_back({draft.step.id, index, parent.depth + 1});
    }
  }
  for (const auto& [parent, index] : by_parent) {
    if (drafts_[index].step.part.empty())
      reject_document(drafts_[index].place, "this step's parent is missing, perhaps with a whole file");
  }
  drafts_ = {};
  return suite;
}

void write_mask(const Mask& mask, const char* element, XmlWriter& xml) {
  xml.open(element)
      .set("after", mask.after.id())
      .set("path", mask.widget)
      .set("property", mask.property)
      .set("value", mask.value);
  for (const Event writer : mask.writers) xml.open("at").set("event", writer.id()).close();
  for (const std::string& value : mask.observed_values) xml.open("observed").set("text", value).close();
  xml.close();
}

Mask read_mask(const XmlElement& element) {
  Mask mask{element.event("after"), element.text("path"), element.required("property"),
            element.text("value")};
  for (const XmlElement& child : element.children()) {
    if (child.name() == "at") {
      mask.writers.insert(child.event("event"));
    } else if (child.name() == "observed") {
      mask.observed_values.insert(child.text("text"));
    } else {
      child.reject_as_unknown();
    }
  }
  return mask;
}

void write_provenance(const Provenance& provenance, const char* element, XmlWriter& xml) {
  for (const auto& [name, version] : provenance) xml.open(element).set("of", name).set("is", version).close();
}

void read_version(const XmlElement& element, Provenance& provenance) {
  provenance[element.required("of")] = element.text("is");
}

}  // namespace dart
