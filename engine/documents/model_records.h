#pragma once

#include <string>
#include <unordered_map>

#include "engine/documents/xml_reader.h"
#include "engine/documents/xml_writer.h"
#include "engine/suite/prediction.h"

// What suite.xml and trace.xml hold besides, if they come from a behavioural model.
namespace dart {

void write_outline(const ModelOutline& outline, XmlWriter& xml);
ModelOutline read_outline(const XmlElement& element);

// Steps name their expectation, so one that many share is stored once.
class PredictionWriter {
 public:
  void write_attributes(const Prediction& prediction, XmlWriter& xml);
  // Those that have been named.
  void write_expectations(XmlWriter& xml) const;

 private:
  std::unordered_map<const AllowedOutcomes*, std::size_t> numbers_;
  std::vector<const AllowedOutcomes*> named_;
};

class PredictionReader {
 public:
  void read_expectation(const XmlElement& element);
  // Null if the <step> has none.
  [[nodiscard]] std::shared_ptr<const Prediction> read_attributes(const XmlElement& step) const;

 private:
  std::unordered_map<std::string, std::shared_ptr<const AllowedOutcomes>> expectations_;
};

}  // namespace dart
