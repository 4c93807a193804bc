#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/documents/catalogue.h"
#include "engine/documents/model_records.h"
#include "engine/oracle/mask.h"
#include "engine/trace/provenance.h"

// The elements of suite.xml: flat steps that name their parent, and the changes that they share.
namespace dart {

// Every step, each before those that follow it, and siblings in the order of their events.
std::vector<StepIndex> in_reading_order(const Suite& suite);

class StepWriter {
 public:
  StepWriter(const Suite& suite, const Catalogue& catalogue) : suite_(suite), catalogue_(catalogue) {}

  // The steps, and then their changes. `add` may give each step more attributes and children.
  void write(std::span<const StepIndex> steps, XmlWriter& xml,
             const std::function<void(StepIndex)>& add = {});

 private:
  const Suite& suite_;
  const Catalogue& catalogue_;
  std::unordered_map<const Change*, std::string> ids_;
};

// Takes the steps of any number of documents, in any order.
class StepReader {
 public:
  explicit StepReader(const Catalogue& catalogue) : catalogue_(catalogue) {}

  // Whether `read` takes elements of that name.
  static bool takes(std::string_view element) {
    return element == "step" || element == "change" || element == "model" || element == "expectation";
  }

  // Those of a document. `other` gets the rest. The steps belong to `part`.
  void read(const XmlElement& root, const std::string& part,
            const std::function<void(const XmlElement&)>& other);

  // A step of a part is left out if `is_current` is false of its event, or its parent is gone: another branch
  // has removed what it needs.
  Suite finish(const std::function<bool(Event)>& is_current = {});

 private:
  struct Draft {
    Step step;
    StepId parent = 0;
    std::string place;
  };

  const Catalogue& catalogue_;
  std::vector<Draft> drafts_;
  std::shared_ptr<const ModelOutline> model_;
};

void write_mask(const Mask& mask, const char* element, XmlWriter& xml);
Mask read_mask(const XmlElement& element);

void write_provenance(const Provenance& provenance, const char* element, XmlWriter& xml);
void read_version(const XmlElement& element, Provenance& provenance);

}  // namespace dart
