#include "engine/model/languages/stop_conditions.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <format>

#include "engine/support/error.h"
#include "engine/support/text.h"

namespace dart::model {
namespace {

using Kind = Goal::Kind;

// A suite is generated before it runs, and must be the same every time, so time is counted in steps.
constexpr double steps_per_second = 10;
constexpr double steps_for_never = 10'000;
constexpr int deepest_nesting = 32;

class Parser {
 public:
  Parser(std::string_view text, const std::string& place, const DiagramTasks& tasks)
      : text_(text), rest_(text), place_(place), tasks_(tasks) {}

  std::vector<Phase> phases() {
    std::vector<Phase> phases;
    while (!trim(rest_).empty()) phases.push_back(phase());
    return phases;
  }

 private:
  [[noreturn]] void fail(std::string_view problem) const {
    throw Error("{}: in the generator {}, {}", place_, quote(first_bytes(text_, 200)), problem);
  }

  bool take(std::string_view token) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!take(token)) fail(std::format("`{}` is missing before {}", token, quote(first_bytes(rest_, 20))));
  }

  std::string_view word() {
    rest_ = trim(rest_);
    const std::string_view word = rest_.substr(0, rest_.find_first_of("() \t\r\n,&|"));
    rest_.remove_prefix(word.size());
    return word;
  }

  // `EdgeCoverage` and `edge_coverage` are one name.
  static std::string plain(std::string_view word) {
    std::string name;
    for (const unsigned char byte : word) {
      if (byte != '_') name += static_cast<char>(std::tolower(byte));
    }
    return name;
  }

  Phase phase() {
    const std::string_view written = word();
    std::string name = plain(written);
    if (name.ends_with("path")) name.resize(name.size() - 4);
    Phase phase;
    if (name == "random" || name == "weightedrandom") {
      phase = {.generator = Generator::walks, .weighted = name != "random"};
    } else if (name == "predefined") {
      if (tasks_.predefined_path.empty()) fail("predefined_path needs the model's \"predefinedPathEdgeIds\"");
      phase.path = tasks_.predefined_path;
    } else if (name != "quickrandom" && name != "astar" && name != "shortestallpaths" &&
               name != "newyorkstreetsweeper") {
      fail(quote(written) +
           " is no generator. Use random, weighted_random, quick_random, a_star, shortest_all_paths or "
           "predefined_path");
    }
    expect("(");
    if (name == "newyorkstreetsweeper" && take(")")) return {.goal = {Kind::share, 1, tasks_.edges}};
    skip_seed();
    phase.goal = condition(0);
    expect(")");
    return phase;
  }

  // Older files have one, for a random number generator that is not ours.
  void skip_seed() {
    const std::string_view before = rest_;
    if (word().find_first_not_of("-0123456789") != std::string_view::npos || !take(",")) rest_ = before;
  }

  bool take_operator(std::string_view sign, std::string_view name) {
    const std::string_view before = rest_;
    if (take(sign) || plain(word()) == name) return true;
    rest_ = before;
    return false;
  }

  Goal condition(int depth) {
    if (depth > deepest_nesting) fail("the parentheses are nested too deeply");
    Goal all{.parts = {term(depth)}};
    while (take_operator("&&", "and")) all.parts.push_back(term(depth));
    if (!take_operator("||", "or")) return all;
    return {.kind = Kind::any, .parts = {std::move(all), condition(depth + 1)}};
  }

  Goal term(int depth) {
    if (take("(")) {
      Goal inner = condition(depth + 1);
      expect(")");
      return inner;
    }
    const std::string_view written = word();
    const std::string name = plain(written);
    if (name == "never" || name == "predefinedpath" || name == "predefinedpathstopcondition") {
      if (take("(")) expect(")");
      return name == "never" ? Goal{Kind::steps, steps_for_never} : Goal{};
    }
    expect("(");
    const std::string_view argument = trim(rest_.substr(0, rest_.find(')')));
    rest_.remove_prefix(std::min(rest_.find(')'), rest_.size()));
    expect(")");
    if (name == "edgecoverage") return share(tasks_.edges, argument);
    if (name == "vertexcoverage") return share(tasks_.vertices, argument);
    if (name == "requirementcoverage") return share(tasks_.requirements, argument);
    if (name == "dependencyedgecoverage") return edges_of_dependency(number(argument));
    if (name == "reachedvertex") return reach(tasks_.vertices_by_name, argument, "vertex");
    if (name == "reachededge") return reach(tasks_.edges_by_name, argument, "edge");
    if (name == "reachedsharedstate") return reach(tasks_.vertices_by_shared_state, argument, "shared state");
    // A step is an edge and a vertex, which GraphWalker counts as two.
    if (name == "length") return {Kind::steps, number(argument) / 2};
    if (name == "timeduration" || name == "time") return {Kind::steps, number(argument) * steps_per_second};
    fail(quote(written) +
         " is no stop condition. Use edge_coverage, vertex_coverage, requirement_coverage, "
         "dependency_edge_coverage, reached_vertex, reached_edge, reached_shared_state, length, "
         "time_duration, "
         "never or predefined_path");
  }

  [[nodiscard]] double number(std::string_view text) const {
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || end != text.end()) fail(quote(text) + " is not a whole number");
    return number;
  }

  [[nodiscard]] Goal share(const std::vector<TaskId>& tasks, std::string_view percent) const {
    if (number(percent) > 100) fail(quote(percent) + " is over 100 percent");
    return {Kind::share, number(percent) / 100, tasks};
  }

  [[nodiscard]] Goal edges_of_dependency(double least) const {
    Goal goal{Kind::share, 1};
    for (std::size_t index = 0; index < tasks_.edges.size(); ++index) {
      if (tasks_.dependencies[index] >= least) goal.tasks.push_back(tasks_.edges[index]);
    }
    return goal;
  }

  [[nodiscard]] Goal reach(const DiagramTasks::ByName& named, std::string_view name,
                           std::string_view what) const {
    const auto found = named.find(name);
    if (found == named.end()) fail(std::format("the model has no {} {}", what, quote(name)));
    return {Kind::reach, 0, found->second};
  }

  std::string_view text_;
  std::string_view rest_;
  const std::string& place_;
  const DiagramTasks& tasks_;
};

}  // namespace

std::vector<Phase> parse_generators(std::string_view text, const std::string& place,
                                    const DiagramTasks& tasks) {
  return Parser(text, place, tasks).phases();
}

}  // namespace dart::model
