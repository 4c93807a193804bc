#include "engine/model/generation/generator.h"

#include <algorithm>
#include <format>

#include "engine/model/generation/suite_builder.h"
#include "engine/model/generation/tours.h"
#include "engine/model/generation/walks.h"
#include "engine/suite/model_coverage.h"
#include "engine/support/error.h"
#include "engine/support/text.h"

namespace dart::model {
namespace {

// A walk can take for ever to find the last few tasks.
constexpr std::uint64_t most_steps_in_search_of_tasks = 100'000;

// For each task, the fewest stimuli in a test that covers it, or else one of these.
constexpr std::uint32_t no_way_to_end = Routes::never;
constexpr std::uint32_t no_open_way = Routes::never + 1;
constexpr std::uint32_t no_way = Routes::never + 2;

std::vector<std::uint32_t> shortest_tests(const Routes& routes) {
  const Tasks& tasks = routes.tasks();
  std::vector<std::uint32_t> shortest(tasks.size(), no_way);
  for (Node node = 0; node < tasks.node_count(); ++node) {
    for (const ArcId arc : tasks.arcs_from(node)) {
      const bool is_open = routes.depth(node) != Routes::never && routes.is_open(arc);
      const std::uint32_t length =
          is_open ? std::min(routes.depth(node) + routes.to_end(tasks.node_after(arc)), no_way_to_end)
                  : no_open_way;
      tasks.for_each_task({node, arc},
                          [&](TaskId task) { shortest[task] = std::min(shortest[task], length); });
    }
  }
  return shortest;
}

void collect_tasks(const Goal& goal, std::vector<bool>& tasks) {
  for (const TaskId task : goal.tasks) tasks[task] = true;
  for (const Goal& part : goal.parts) collect_tasks(part, tasks);
}

bool only_wants_shares(const Goal& goal) {
  return goal.kind != Goal::Kind::reach && goal.kind != Goal::Kind::steps &&
         std::ranges::all_of(goal.parts, only_wants_shares);
}

Goal all_of(const std::vector<bool>& tasks) {
  Goal goal{Goal::Kind::share, 1};
  for (TaskId task = 0; task < tasks.size(); ++task) {
    if (tasks[task]) goal.tasks.push_back(task);
  }
  return goal;
}

class Generation {
 public:
  Generation(const Model& model, const Lessons* lessons)
      : model_(model),
        directives_(model.directives),
        lessons_(lessons),
        routes_(model.tasks, directives_.length, lessons != nullptr ? lessons->closed : std::vector<bool>()),
        shortest_(shortest_tests(routes_)),
        asked_(model.tasks.size()),
        dice_(directives_.seed.value_or(1)) {
    for (const std::uint32_t length : shortest_) coverable_.push_back(length <= directives_.length);
    if (lessons != nullptr) {
      plan_.covered = lessons->covered;
      shortest_ = shortest_tests(Routes(model.tasks, directives_.length));
    }
  }

  Suite run(std::vector<std::string> files) {
    const std::vector<Phase> all = phases();
    const std::vector<bool> covered_before = plan_.covered;
    for (const Phase& phase : all) carry_out(phase);
    plan_.end_test();
    const Phase& first = all.front();
    if (all.size() == 1 && first.generator == Generator::tours && first.path.empty() &&
        only_wants_shares(first.goal))
      shorten(plan_, asked_, covered_before);
    if (plan_.tests.empty() && lessons_ == nullptr) explain_no_tests();

    Suite suite;
    SuiteBuilder builder(model_.tasks, suite);
    for (const Path& test : plan_.tests) builder.add_test(test);
    for (const Path& test : plan_.tests) end_other_outcomes(test, suite, builder);
    ModelOutline outline = outline_of(model_);
    outline.files = std::move(files);
    std::ranges::move(notes_, std::back_inserter(outline.notes));
    suite.model = std::make_shared<const ModelOutline>(outline);
    note_what_is_left(covered_tasks(suite, Counting::planned), outline);
    suite.model = std::make_shared<const ModelOutline>(std::move(outline));
    return suite;
  }

 private:
  std::vector<Phase> phases() {
    std::vector<Phase> phases = directives_.cover.empty() ? model_.machine->phases : std::vector<Phase>();
    for (const Tasks::Range& range : model_.tasks.ranges()) {
      if (!range.is_asked) continue;
      std::fill(asked_.begin() + range.first, asked_.begin() + range.end, true);
      const auto possible =
          std::count(coverable_.begin() + range.first, coverable_.begin() + range.end, true);
      if (directives_.steps == 0 && static_cast<std::uint64_t>(possible) > most_steps) {
        throw Error(
            "covering {} {} is over the limit of {} steps. Cover a projection, or walk for some `steps`",
            with_commas(possible), range.name, with_commas(most_steps));
      }
    }
    for (const Phase& phase : phases) collect_tasks(phase.goal, asked_);
    if (lessons_ != nullptr) return {{.goal = all_of(asked_)}};
    if (directives_.steps > 0)
      return {{Generator::walks, {Goal::Kind::steps, static_cast<double>(directives_.steps)}}};
    if (phases.empty()) phases.push_back({.goal = all_of(asked_)});
    for (Phase& phase : phases) phase.generator = directives_.generator.value_or(phase.generator);
    return phases;
  }

  void carry_out(const Phase& phase) {
    Aim aim(phase.goal, coverable_, plan_);
    for (const std::uint32_t stimulus : phase.path) apply(stimulus);
    if (phase.generator == Generator::walks) {
      add_walks(plan_, aim, dice_, phase.weighted, plan_.steps + most_steps_in_search_of_tasks);
      const std::uint64_t walked = plan_.steps;
      const bool is_met = aim.is_met(plan_);
      add_tours(plan_, aim);
      if (!is_met && plan_.steps > walked)
        notes_.push_back(std::format("After {} random steps, tours cover the rest.", with_commas(walked)));
    } else {
      add_tours(plan_, aim);
    }
    // Only a number of steps can still be missing.
    add_walks(plan_, aim, dice_, phase.weighted, most_steps + 1);
  }

  // A step of a predefined path.
  void apply(std::uint32_t stimulus) {
    const StateGraph& graph = model_.graph;
    const Event event = graph.machine.stimuli[stimulus].event;
    if (plan_.here == StateGraph::root && event.verb() != Verb::start) apply(graph.label_of(0).stimulus);
    for (const ArcId arc : model_.tasks.arcs_from(plan_.here)) {
      if (graph.label_of(arc).stimulus == stimulus && routes_.fits(arc, plan_.steps_in_test()))
        return plan_.take(arc);
    }
    throw Error(
        "the predefined path of {} cannot take {} where {}: the edge does not leave that vertex, or its "
        "guard or "
        "a constraint forbids it",
        graph.machine.name, event.widget(), to_text(graph.values_of(model_.tasks.state_at(plan_.here))));
  }

  // A test that meets another outcome than it hoped for must still end as all tests do.
  void end_other_outcomes(const Path& test, Suite& suite, SuiteBuilder& builder) const {
    if (directives_.ends.empty()) return;
    for (auto arc = test.begin(); arc != test.end(); ++arc) {
      for (const ArcId other : model_.graph.outcomes_of(*arc)) {
        if (other == *arc || !routes_.fits(other, arc - test.begin())) continue;
        const Path rest = routes_.way_to_end(model_.tasks.node_after(other));
        if (rest.empty() || suite.size() > most_steps) continue;
        Path path(test.begin(), arc);
        path.push_back(other);
        path.insert(path.end(), rest.begin(), rest.end());
        builder.add_test(path);
      }
    }
  }

  [[nodiscard]] std::string why_uncoverable(TaskId task) const {
    const std::uint32_t length = shortest_[task];
    if (length == no_open_way) return "every way to it may enter a forbidden state";
    if (length == no_way_to_end) return "no required end state can be reached after it";
    if (length != no_way)
      return std::format("it needs a test of length {}, and the limit is {}", length, directives_.length);
    const std::string where =
        model_.graph.is_cut_short
            ? std::format(" in the {} states nearest the start", with_commas(model_.graph.states.size() - 1))
            : "";
    if (task >= model_.machine->marks.size()) return "no reachable state has these values" + where;
    const std::string& group = model_.machine->marks[task].group;
    if (group == "stimuli") return "its guard holds in no reachable state";
    return (group == "edges" ? "its source is never reached, or its guard never holds there"
                             : "no path from the start leads to it") +
           where;
  }

  void note_what_is_left(const std::vector<bool>& planned, ModelOutline& outline) const {
    const auto is_uncoverable = [&](TaskId task) { return shortest_[task] > directives_.length; };
    for (auto& directive : outline.directives) {
      directive.uncoverable = std::ranges::count_if(
          std::views::iota(directive.first, directive.first + directive.tasks), is_uncoverable);
    }
    const auto explain = lessons_ != nullptr ? lessons_->explainer(model_.tasks) : nullptr;
    const auto reason = [&](TaskId task) -> std::string {
      if (planned[task] || (lessons_ != nullptr && lessons_->covered[task])) return {};
      if (is_uncoverable(task)) return why_uncoverable(task);
      if (!coverable_[task]) return explain(task);
      return asked_[task] ? "the generator stopped before it got there" : "";
    };
    note_gaps(model_.tasks, reason, outline);
  }

  [[noreturn]] void explain_no_tests() const {
    const auto task = std::find(asked_.begin(), asked_.end(), true) - asked_.begin();
    const bool has_reason = task < std::ssize(asked_) && !coverable_[task];
    throw Error("the model {} gives no test{}", model_.machine->name,
                has_reason ? std::format(", since nothing can be covered. For {}, {}",
                                         model_.tasks.name_of(task), why_uncoverable(task))
                           : ": check what it is to cover, and its constraints");
  }

  const Model& model_;
  const Directives& directives_;
  const Lessons* lessons_;
  Routes routes_;
  std::vector<std::uint32_t> shortest_;
  std::vector<bool> coverable_;
  std::vector<bool> asked_;
  Plan plan_{routes_};
  std::mt19937_64 dice_;
  std::vector<std::string> notes_;
};

}  // namespace

Suite generate(const Model& model, std::vector<std::string> files, const Lessons* lessons) {
  return Generation(model, lessons).run(std::move(files));
}

}  // namespace dart::model
