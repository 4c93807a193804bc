
#include <algorithm>
#include <format>

#include "engine/support/text.h"
#include "tests/models/model_folder.h"
#include "tests/non_empty.h"
#include "tests/preconditions.h"

namespace dart {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class GraphWalkersOwn : public ModelFolder {
 protected:
  void SetUp() override { REQUIRE_SHARED_DIRECTORY(); }

  const std::filesystem::path models = shared_directory / "graphwalker";
};

TEST_F(GraphWalkersOwn, GoodModelsHaveEveryEdgeAndVertexCovered) {
  const std::map<std::string, int> edges{{"Login.json", 9},
                                         {"Login.graphml", 9},
                                         {"UC01.json", 12},
                                         {"UC01.graphml", 12},
                                         {"petClinic.json", 25},
                                         {"ShoppingCart.graphml", 11},
                                         {"SharedA.graphml", 6},
                                         {"SharedB.graphml", 1},
                                         {"SuperLarge.json", 1550},
                                         {"ModelWithPredefinedPath.json", 4},
                                         {"graphWithBlockedElements.json", 7}};
  for (const auto& [file, count] : edges) {
    const Suite suite = model::generate(load({models / file}), {});
    EXPECT_EQ(share_of(suite, "edges"), std::format("{0} of {0}", count)) << file;
    for (const DirectiveCoverage& row : non_empty(model_coverage(suite, Counting::planned)))
      EXPECT_EQ(row.covered, row.directive->tasks) << file << ' ' << row.directive->name;
  }
}

TEST_F(GraphWalkersOwn, BadModelsGetAClearError) {
  for (const auto& [file, message] :
       {std::pair{"NonModel.json", "it needs a \"models\" list"},
        {"ModelWithPredefinedPath_unknown_edge.json", "\"e4\", which is no edge"},
        {"badEdgeName.graphml", "badEdgeName.graphml:90: the label \"1_badName\""}})
    EXPECT_THAT(dart_ci({"generate", "--model", models / file}), ExitsSaying(2, message));
}

TEST_F(GraphWalkersOwn, APredefinedPathIsFollowed) {
  EXPECT_THAT(tests_in(model::generate(load({models / "ModelWithPredefinedPath.json"}), {})),
              ElementsAre("e0 e3 e1 e3 e2"));
}

TEST_F(GraphWalkersOwn, FilesAreJoinedAtTheirSharedStates) {
  const Suite suite = model::generate(load({models / "SharedA.graphml", models / "SharedB.graphml"}), {});
  EXPECT_EQ(share_of(suite, "edges"), "7 of 7");
  EXPECT_THAT(tests_in(suite), Contains(HasSubstr("jump to v2 [SharedB e1]")));
}

TEST_F(GraphWalkersOwn, SuperLargeHasANearlyShortestTour) {
  // benchmarks/models works this out by itself.
  constexpr std::size_t shortest = 1820;
  const std::size_t tour = steps_in(model::generate(load({models / "SuperLarge.json"}), {}));
  EXPECT_LE(tour, shortest * 105 / 100);
  write("walks.yml", "generator: walks");
  EXPECT_LE(tour * 5,
            steps_in(model::generate(load({models / "SuperLarge.json", folder / "walks.yml"}), {})));
}

class Diagrams : public ModelFolder {
 protected:
  // Home and Shop, with `go` and `back` between them.
  static std::string shop(const std::string& generator, const std::string& more_edges = "",
                          const std::string& actions = "") {
    return std::format(
        R"(/* A licence. */ {{"models": [{{"generator": "{}", "startElementId": "home", "actions": ["{}"],
      "vertices": [{{"id": "home", "name": "v_Home"}}, {{"id": "shop", "name": "v_Shop", "requirements": ["R1"]}}],
      "edges": [{{"id": "1", "name": "go", "sourceVertexId": "home", "targetVertexId": "shop", "dependency": 80}},
                {{"id": "2", "name": "back", "sourceVertexId": "shop", "targetVertexId": "home"}}{}]}}]}})",
        generator, actions, more_edges);
  }
  static std::string loop(const std::string& name, const std::string& more) {
    return std::format(
        R"(, {{"id": "{0}", "name": "{0}", "sourceVertexId": "shop", "targetVertexId": "shop", {1}}})", name,
        more);
  }

  Words tests_of(const std::string& json) { return tests_in(generate(json, "shop.json")); }
};

TEST_F(Diagrams, StopConditionsAreObeyed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"random(edge_coverage(100))", "go back"},
      {"RandomPath(123, EdgeCoverage(50))", "go"},
      {"quick_random(vertex_coverage(100))", "go"},
      {"random(requirement_coverage(100))", "go"},
      {"random(dependency_edge_coverage(80))", "go"},
      {"random(length(8))", "go back go"},
      {"random(edge_coverage(100) AND length(10))", "go back go back"},
      {"random((length(100) && never) or reached_vertex(v_Shop))", "go"},
      {"a_star(reached_edge(back)) a_star(reached_vertex(v_Shop))", "go back go"},
  };
  for (const auto& [generator, test] : cases)
    EXPECT_THAT(tests_of(shop(generator)), ElementsAre(test)) << generator;
  EXPECT_EQ(steps_in(generate(shop("random(time_duration(3))"), "shop.json")), 30);
}

TEST_F(Diagrams, AStimulusCallsItsEdgeAndThenItsVertex) {
  const Suite suite = generate(shop(""), "shop.json");
  const auto names = [&](Event event) {
    Words calls;
    for (const Call& call : suite.model->calls_of(event)) calls.push_back(call.name);
    return calls;
  };
  EXPECT_THAT(names({Verb::start, "application"}), ElementsAre("start", "v_Home"));
  EXPECT_THAT(names({Verb::stimulus, "go"}), ElementsAre("go", "v_Shop"));
}

TEST_F(Diagrams, GuardsSeeActionsFunctionsListsAndGlobals) {
  const std::string edges =
      loop("buy", R"j("guard": "cart.length < 2", "actions": ["cart.push('x')", "global.spent = true"])j") +
      loop("pay", R"j("guard": "is_full()")j") + loop("thank", R"("guard": "global.spent")");
  const std::string json =
      shop("", edges, R"(cart = []; function is_full() { return cart.length == 2 }", "global.spent = false)");
  const std::string test = tests_of(json).at(0);
  EXPECT_LT(test.rfind("buy"), test.find("pay"));
  EXPECT_LT(test.find("buy"), test.find("thank"));
  EXPECT_THAT(split(test, ' '), Contains("buy").Times(2));
  EXPECT_THAT(test, AllOf(HasSubstr("pay"), HasSubstr("thank")));
}

TEST_F(Diagrams, AnUnreachableEdgeIsReportedEvenIfTheStatesHaveNoEnd) {
  const std::string edges = loop("buy", R"("actions": ["n++"])") + loop("refund", R"("guard": "n < 0")");
  const Suite suite = generate(shop("random(edge_coverage(100))", edges, "n = 0"), "shop.json");
  EXPECT_EQ(share_of(suite, "edges"), "3 of 4");
  EXPECT_THAT(gaps_in(suite),
              ElementsAre(HasSubstr("refund: its source is never reached, or its guard never holds")));
}

TEST_F(Diagrams, ASharedStateDoesNotJumpWithinItsModel) {
  std::string json = shop("");
  for (const char* vertex : {R"("v_Home")", R"("v_Shop")"})
    replace_all(json, vertex, std::format(R"({}, "sharedState": "S")", vertex));
  EXPECT_EQ(generate(json, "shop.json").model->transitions,
            generate(shop(""), "shop.json").model->transitions);
}

TEST_F(Diagrams, WeightsAreChances) {
  const std::string test =
      tests_of(shop("weighted_random(length(2000))", loop("stay", R"("weight": 0.9)"))).at(0);
  const auto words = split(test, ' ');
  EXPECT_NEAR(std::ranges::count(words, "stay"), 820, 50);
}

TEST_F(Diagrams, TakeOurDirectivesAndConstraints) {
  write("shop.json", shop("", loop("buy", R"("actions": ["n++"])"), "n = 0"));
  const Suite suite = generate(
      "include: shop.json\ncover: [{states: n}]\nconstraints: {forbid: n > 2, end: vertex == 'v_Home'}");
  EXPECT_THAT(tests_in(suite), ElementsAre("go buy buy back"));
  EXPECT_THAT(gaps_in(suite), ElementsAre("n=3: every way to it may enter a forbidden state"));
}

TEST_F(Diagrams, MistakesAreNamed) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"{\"models\": [", "this is not JSON"},
      {shop("wander(never)"), "\"wander\" is no generator"},
      {shop("random(edge_coverage(100)"), "`)` is missing"},
      {shop("random(edge_coverage(101))"), "over 100"},
      {shop("a_star(reached_vertex(v_Mars))"), "no vertex \"v_Mars\""},
      {shop("", loop("x", R"("weight": 1.5)")), "edge x: weights are chances"},
      {shop("", loop("x", R"("guard": 1)")), "\"guard\" is number"},
      {shop("", loop("x", R"("guard": "unknown > 1")")), "edge x: ReferenceError"},
      {shop("", R"(, {"id": "3", "sourceVertexId": "home", "targetVertexId": "mars"})"),
       "target \"mars\" is no vertex"},
  };
  for (const auto& [json, message] : mistakes) EXPECT_THAT(error_for(json, "shop.json"), HasSubstr(message));
}

TEST_F(Diagrams, GraphmlLabelsHoldEverything) {
  const auto node = [](const char* id, const char* label) {
    return std::format(
        "<node id='{}'><data><y:ShapeNode><y:NodeLabel>{}</y:NodeLabel></y:ShapeNode></data></node>", id,
        label);
  };
  const auto edge = [](const char* id, const char* source, const char* label) {
    return std::format(
        "<edge id='{}' source='{}' target='n1'><data><y:EdgeLabel>{}</y:EdgeLabel></data></edge>", id, source,
        label);
  };
  const Suite suite = generate(
      "<graphml><graph>" + node("n0", "Start") + node("n1", "v_A\nINIT: seen = [0];\nREQTAG=R1, R2") +
          edge("e0", "n0", "e_Init") + edge("e1", "n1", "e_Late [seen[0] == 1]\nweight=0.5") +
          edge("e2", "n1", "e_Early / seen[0] = 2 / 2;\ndependency=3") +
          edge("e3", "n1", "e_Closed\nBLOCKED") + "</graph></graphml>",
      "a.graphml");
  EXPECT_THAT(tests_in(suite), ElementsAre("e_Early e_Late"));
  EXPECT_EQ(share_of(suite, "requirements"), "2 of 2");
  EXPECT_THAT(gaps_in(suite), IsEmpty());
}

}  // namespace
}  // namespace dart
