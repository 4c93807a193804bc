
#include <deque>
#include <format>
#include <map>
#include <random>

#include "engine/support/text.h"
#include "tests/models/model_folder.h"
#include "tests/non_empty.h"

namespace dart {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

using Generation = ModelFolder;

TEST_F(Generation, CoversWhatEachDirectiveAsks) {
  EXPECT_THAT(tests_in(generate(counter + "cover: states")), ElementsAre("up up up"));
  EXPECT_EQ(steps_in(generate(counter)), 7);
  EXPECT_EQ(share_of(generate(counter), "transitions"), "6 of 6");
  EXPECT_EQ(share_of(generate(counter + "cover: pairs"), "pairs"), "10 of 10");
  EXPECT_EQ(share_of(generate(coin + "cover: [{states: side}]"), "states of side"), "3 of 3");
  EXPECT_EQ(share_of(generate(coin + "cover: [{transitions: side}]"), "transitions of side"), "4 of 4");
}

TEST_F(Generation, OneModelGivesSeveralSuites) {
  write("counter.yml", counter);
  EXPECT_THAT(tests_in(generate("include: counter.yml\ncover: states")), ElementsAre("up up up"));
  write("back.yml", "cover: states\nconstraints: {end: count == 0}");
  EXPECT_THAT(tests_in(model::generate(load({folder / "counter.yml", folder / "back.yml"}), {})),
              ElementsAre("up up up down down down"));
}

TEST_F(Generation, SaysWhyATaskCannotBeCovered) {
  const std::string states = counter + "cover: states\nconstraints: ";
  EXPECT_THAT(gaps_in(generate(states + "{forbid: count == 2}")),
              ElementsAre("count=2: every way to it may enter a forbidden state",
                          "count=3: every way to it may enter a forbidden state"));
  EXPECT_THAT(gaps_in(generate(states + "{length: 2}")),
              ElementsAre("count=3: it needs a test of length 3, and the limit is 2"));
  const std::string one_way =
      "variables: {n: 0..3}\nstimuli: {up: {guard: n < 2, effect: n++}, never: {guard: n > 2}}\n";
  EXPECT_THAT(gaps_in(generate(one_way + "cover: [{projection: n}]\nconstraints: {end: n == 1}")),
              ElementsAre("never: its guard holds in no reachable state",
                          "n=2: no required end state can be reached after it",
                          "n=3: no reachable state has these values"));
  EXPECT_THAT(error_for(counter + "constraints: {end: count == 9}"), HasSubstr("nothing can be covered"));
}

TEST_F(Generation, AvoidsAStimulusThatMayLeadToAForbiddenState) {
  const Suite suite = generate(coin + "  rest: {}\nconstraints: {forbid: side == 'tails'}");
  EXPECT_THAT(tests_in(suite), ElementsAre("rest"));
}

TEST_F(Generation, ReportsAValueOutOfRangeWithItsPath) {
  EXPECT_THAT(
      error_for("variables: {n: 0..4}\nstimuli:\n  add: {parameters: {by: [2]}, effect: n += by}"),
      AllOf(HasSubstr("model.yml:3: stimuli.add: `do add(2)` makes n 6, which is out of its range (0..4)"),
            HasSubstr("\n  start application  (n=0)\n  do add(2)  (n=2)\n  do add(2)  (n=4)")));
}

TEST_F(Generation, HasSeveralStartsAndFamiliesOfVariables) {
  const Suite suite = generate(R"(
variables: {lamp: {for: [hall, porch], values: boolean}}
starts: {dark: {}, lit: {lamp: true}, half: {lamp: {hall: true}}}
definitions: function all() { return lamp.hall && lamp.porch; }
stimuli: {off: {parameters: {room: [hall, porch]}, guard: all(), effect: "lamp[room] = false"}}
cover: states)");
  EXPECT_EQ(share_of(suite, "states"), "4 of 4");
  EXPECT_TRUE(suite.find({Event(Verb::start, "lit"), Event(Verb::stimulus, "off(hall)")}));
}

TEST_F(Generation, WalksDependOnlyOnTheSeed) {
  const std::string walks = counter + "generator: walks\nsteps: 60\nconstraints: {length: 19}\nseed: ";
  EXPECT_EQ(steps_in(generate(walks + "1")), 60);
  EXPECT_EQ(tests_in(generate(walks + "1")), tests_in(generate(walks + "1")));
  EXPECT_NE(tests_in(generate(walks + "1")), tests_in(generate(walks + "2")));
}

TEST_F(Generation, AWalkThatCannotFindEverythingStillEnds) {
  const Suite suite = generate(
      "variables: {n: 0..40}\nstimuli: {up: {guard: n < 40, effect: n++}, fall: n = 0}\ngenerator: walks");
  EXPECT_EQ(share_of(suite, "transitions"), "81 of 81");
  EXPECT_THAT(suite.model->notes, Contains("After 100,000 random steps, tours cover the rest."));
}

TEST_F(Generation, RefusesWhatIsOverALimit) {
  write("model.yml",
        "variables: {a: 0..1999, b: 0..1000}\nstimuli: {x: a = (a + 1) % 2000, y: b = (b + 1) % 1001}");
  EXPECT_THAT(dart_ci({"generate", "--model", "model.yml"}),
              ExitsSaying(2, "over the limit of 2,000,000 states"));
  EXPECT_THAT(error_for("variables: {a: boolean}\nstimuli: {x: {parameters: {p: 1..1000, q: 1..1000}}}"),
              HasSubstr("over the limit of 100,000"));
}

TEST_F(Generation, AScriptThatNeverEndsIsReported) {
  write("model.yml", "variables: {a: boolean}\nstimuli:\n  spin: while (true) {}");
  EXPECT_THAT(dart_ci({"generate", "--model", "model.yml"}),
              ExitsSaying(2, "model.yml:3: stimuli.spin: this script has run for"));
}

TEST_F(Generation, NamesEachMistakeAndItsPlace) {
  const std::string n = "variables: {n: 0..1, h: {values: boolean, hidden: true}}\n";
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {n + "stimulii: {}", "model.yml:2: unknown key \"stimulii\""},
      {n, "has no `stimuli`"},
      {"variables: {n: 3..1}", "variables.n: the range is empty"},
      {"variables: {n: integer}", "as in 0..9"},
      {"variables: {new: 0..1}", "cannot be a name in JavaScript"},
      {n + "start: {m: 1}", "there is no variable \"m\""},
      {n + "start: {n: 2}", "out of its range (0..1)"},
      {n + "stimuli: {go: {guard: n ==}}", "model.yml:2: stimuli.go.guard: \"n ==\" is not JavaScript"},
      {n + "stimuli: {go: {guard: n = 1}}", "compare with =="},
      {n + "stimuli: {go: m = 1}", "identifier 'm' undefined"},
      {n + "stimuli: {go: n = Math.random()}", "must do the same every time"},
      {n + "stimuli: {go: {parameters: {n: 0..1}}}", "the name of a variable already"},
      {n + "stimuli: {go: {outcomes: {one: {guard: n == 1}}}}", "none of its outcomes is allowed"},
      {n + "stimuli: {go: {outcomes: {one: h = true, two: h = false}}}", "no test can tell the outcomes"},
      {n + "stimuli: {go: n = 1}\ncover: [{states: m}]",
       "model.yml:3: cover.states: the model has no variable \"m\""},
      {n + "stimuli: {go: n = 1}\ncover: edges", "the model has no edges"},
      {"variables: {f: {for: [a], values: 0..1}}\nstimuli: {go: f.b = 1}", "TypeError"},
  };
  for (const auto& [content, message] : mistakes)
    EXPECT_THAT(error_for(content), HasSubstr(message)) << content;
}

// A small graph at random, and what exhaustive search says of it.
class RandomGraph {
 public:
  static constexpr int states = 5;
  static constexpr int edge_count = 9;

  explicit RandomGraph(unsigned seed) : dice_(seed) {
    for (int edge = 0; edge < edge_count; ++edge)
      edges.emplace_back(edge == 0 ? 0 : below(states), below(states));
  }

  int below(int limit) { return static_cast<int>(dice_() % limit); }

  [[nodiscard]] std::string text() const {
    std::string text = "variables: {at: 0..4}\nstimuli:\n";
    for (int edge = 0; edge < edge_count; ++edge)
      text += std::format("  e{}: {{guard: at == {}, effect: at = {}}}\n", edge, edges[edge].first,
                          edges[edge].second);
    return text;
  }

  // The edges in any test that keeps to the constraints, a bit each.
  [[nodiscard]] unsigned coverable(int at, int left, unsigned so_far) const {
    unsigned all = end < 0 || at == end ? so_far : 0;
    for (int edge = 0; edge < edge_count && left > 0; ++edge) {
      if (edges[edge].first == at && edges[edge].second != forbidden)
        all |= coverable(edges[edge].second, left - 1, so_far | 1U << edge);
    }
    return all;
  }

  // With no constraints. A start is a step.
  [[nodiscard]] int fewest_steps(unsigned wanted) const {
    std::map<std::pair<int, unsigned>, int> steps{{{0, 0}, 1}};
    for (std::deque<std::pair<int, unsigned>> waiting{{0, 0}};; waiting.pop_front()) {
      const auto here = waiting.front();
      if (here.second == wanted) return steps[here];
      const auto visit = [&](int at, unsigned covered) {
        if (steps.try_emplace({at, covered}, steps[here] + 1).second) waiting.emplace_back(at, covered);
      };
      visit(0, here.second);
      for (int edge = 0; edge < edge_count; ++edge) {
        if (edges[edge].first == here.first) visit(edges[edge].second, here.second | 1U << edge);
      }
    }
  }

  std::vector<std::pair<int, int>> edges;
  int forbidden = -1;
  int end = -1;

 private:
  std::mt19937 dice_;
};

TEST_F(Generation, TestsKeepToTheConstraintsAndCoverAllThatCanBe) {
  int tried = 0;
  for (unsigned seed = 0; seed < 150; ++seed) {
    RandomGraph graph(seed);
    graph.forbidden = 1 + graph.below(6);
    graph.end = graph.below(RandomGraph::states);
    const int length = 2 + graph.below(5);
    const unsigned coverable = graph.coverable(0, length, 0);
    if (coverable == 0) continue;
    ++tried;
    const std::string text =
        graph.text() +
        std::format("generator: {}\nconstraints: {{forbid: at == {}, end: at == {}, length: {}}}",
                    seed % 2 == 0 ? "tours" : "walks", graph.forbidden, graph.end, length);
    unsigned covered = 0;
    for (const std::string& test : non_empty(tests_in(generate(text)))) {
      int at = 0;
      for (const std::string_view name : split(test, ' ')) {
        const int edge = name[1] - '0';
        ASSERT_EQ(graph.edges[edge].first, at) << text;
        ASSERT_NE(at = graph.edges[edge].second, graph.forbidden) << text;
        covered |= 1U << edge;
      }
      ASSERT_EQ(at, graph.end) << text;
      ASSERT_LE(split(test, ' ').size(), length) << text;
    }
    ASSERT_EQ(covered, coverable) << text;
  }
  EXPECT_GT(tried, 60);
}

TEST_F(Generation, ToursOfAllTransitionsAreTheShortestThereAre) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    const RandomGraph graph(seed);
    ASSERT_EQ(steps_in(generate(graph.text())),
              graph.fewest_steps(graph.coverable(0, RandomGraph::states, 0)))
        << graph.text();
  }
}

}  // namespace
}  // namespace dart
