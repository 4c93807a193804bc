#pragma once

#include "dart-ci/model/model_files.h"
#include "engine/model/generation/generator.h"
#include "engine/suite/model_coverage.h"
#include "tests/end-to-end/user_project.h"

namespace dart {

inline const std::string examples = SOURCE_DIR "/examples/models/";

// A counter that goes up and down, and what a coin does. Many tests add to these.
inline const std::string counter = R"(
variables: {count: 0..3}
stimuli:
  up: {guard: count < 3, effect: count++}
  down: {guard: count > 0, effect: count--}
)";
inline const std::string coin = R"(
variables: {side: [edge, heads, tails], count: 0..2}
stimuli:
  toss:
    guard: side == 'edge'
    outcomes: {heads: side = 'heads', tails: side = 'tails'}
  collect: {guard: side != 'edge', effect: "count = side == 'heads' ? (count + 1) % 3 : count; side = 'edge'"}
)";

// A user's folder with model files, which a test may also load itself.
class ModelFolder : public UserProject {
 protected:
  void write(const std::string& name, const std::string& content) const {
    write_file(folder / name, content);
  }

  const model::Model& load(const std::vector<std::filesystem::path>& files);
  Suite generate(const std::string& content, const std::string& name = "model.yml");
  // The message of the error that generating gives.
  std::string error_for(const std::string& content, const std::string& name = "model.yml");

  void expect_valid_document(const std::string& file, const std::string& schema) const;

  std::unique_ptr<model::Model> loaded;
  TestingInterface interface;
};

// "5 of 6".
std::string share_of(const Suite& suite, const std::string& directive, Counting counting = Counting::planned);
// Each is "TASK: REASON".
Words gaps_in(const Suite& suite, Counting counting = Counting::planned);
// Each is its stimuli, joined by spaces.
Words tests_in(const Suite& suite);
std::size_t steps_in(const Suite& suite);

}  // namespace dart
