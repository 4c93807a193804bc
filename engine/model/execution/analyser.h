#pragma once

#include <map>
#include <optional>
#include <vector>

#include "engine/model/execution/ledger.h"
#include "engine/model/generation/lessons.h"
#include "engine/model/generation/model.h"
#include "engine/model/generation/suite_builder.h"

namespace dart::model {

// Works out what the steps of a run really covered, and which arcs further tests should not count on: those
// that fail, and allowed outcomes that this implementation does not seem to have.
class Analyser {
 public:
  // An outcome is given up once another has happened in its place that many times in a row.
  Analyser(const Model& model, std::uint32_t attempts);

  void read(const Suite& suite, const SuiteBuilder& builder, const Ledger& ledger);
  // `move` has the step's first outcome. No outcome means that it failed.
  void learn(Move move, std::optional<std::uint32_t> outcome);

  // Says in the suite's outline why each of those tasks that is not covered is not.
  void note_misses(const std::vector<bool>& planned, Suite& suite) const;

  [[nodiscard]] const Lessons& lessons() const { return lessons_; }
  // Grows whenever a task is covered or an arc is closed.
  [[nodiscard]] std::size_t progress() const { return tasks_covered_ + lessons_.reasons.size(); }

 private:
  void close(ArcId arc, const std::string& reason);
  void learn_failure(ArcId arc);

  const Model& model_;
  std::uint32_t attempts_;
  Lessons lessons_;
  std::size_t tasks_covered_ = 0;
  std::map<ArcId, std::uint32_t> misses_;
  std::map<std::uint32_t, int> failures_;  // by stimulus
};

}  // namespace dart::model
