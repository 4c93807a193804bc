#include "engine/model/languages/rules.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "engine/model/machine/scope.h"
#include "engine/settings.h"
#include "engine/support/error.h"
#include "engine/support/text.h"

namespace dart::model {
namespace {

using Form = Interpreter::Form;

constexpr std::uint64_t most_stimuli = 100'000;
constexpr std::uint64_t most_remembered = 1 << 16;

class RuleMachine final : public Machine {
 public:
  RuleMachine(Rules rules, const std::vector<Source>& definitions) : rules_(std::move(rules)) {
    name = rules_.name;
    variables = rules_.variables;
    outputs = rules_.outputs;
    scope_.emplace(variables, definitions);
    for (const Variable& output : outputs) scope_->interpreter.declare(output.name);
    for (const Rules::Start& start : rules_.starts) {
      Call call{std::string(start_call)};
      if (!start.name.empty()) call.arguments.emplace_back("name", start.name);
      stimuli.push_back(
          {.event = {Verb::start, start.name.empty() ? default_scenario : start.name}, .calls = {call}});
    }
    for (const Rules::Rule& rule : rules_.rules) add_instances(compile(rule));
  }

  void for_each_start(const Visit& visit) override {
    for (std::uint32_t index = 0; index < rules_.starts.size(); ++index)
      visit(index, 0, rules_.starts[index].cells);
  }

  void for_each_successor(Cells state, const Visit& visit) override {
    for (Instance& instance : instances_) {
      for (const Result& result : results_of(instance, state)) {
        next_.assign(state.begin(), state.end());
        for (std::size_t index = 0; index < result.cells.size(); ++index)
          next_[instance.rule->used[index]] = result.cells[index];
        visit(instance.stimulus, result.reply, next_);
      }
    }
  }

 private:
  struct CompiledOutcome {
    const Rules::Outcome* source;
    const Interpreter::Script* guard;
    const Interpreter::Script* effect;
  };
  struct CompiledRule {
    const Rules::Rule* source;
    const Interpreter::Script* guard;
    const Interpreter::Script* effect;
    std::vector<CompiledOutcome> outcomes;
    std::vector<std::size_t> used;
    bool is_remembered = false;
  };
  struct Result {
    std::uint32_t reply;
    std::vector<Cell> cells;  // of the variables that the rule uses
  };
  // A rule with its arguments.
  struct Instance {
    const CompiledRule* rule;
    std::uint32_t stimulus;
    std::vector<Datum> arguments;
    std::unordered_map<std::uint32_t, std::vector<Result>> remembered;
  };

  const CompiledRule& compile(const Rules::Rule& rule) {
    std::string all_text;
    const auto script = [&](const Source& source, Form form) {
      all_text += source.text + '\n';
      return source ? &scope_->interpreter.compile(source, form) : nullptr;
    };
    CompiledRule& compiled = compiled_.emplace_back(
        CompiledRule{&rule, script(rule.guard, Form::strict), script(rule.effect, Form::local)});
    for (const Rules::Outcome& outcome : rule.outcomes)
      compiled.outcomes.push_back(
          {&outcome, script(outcome.guard, Form::strict), script(outcome.effect, Form::local)});
    compiled.used = scope_->used_by(all_text);
    // A rule that uses few of the variables does the same in many states, so its scripts need seldom run.
    std::uint64_t cases = 1;
    for (const std::size_t index : compiled.used)
      cases = std::min(cases * variables[index].domain.size(), most_remembered + 1);
    compiled.is_remembered = cases <= most_remembered && compiled.used.size() < variables.size();
    return compiled;
  }

  void add_instances(const CompiledRule& rule) {
    const Rules::Rule& source = *rule.source;
    std::uint64_t count = 1;
    for (const Variable& parameter : source.parameters)
      count = std::min(count * parameter.domain.size(), most_stimuli + 1);
    if (instances_.size() + count > most_stimuli) {
      throw Error("{}: with their arguments, the stimuli are over the limit of {}. Narrow some parameters",
                  source.place, with_commas(most_stimuli));
    }
    const TaskId mark = marks.size();
    marks.push_back({"stimuli", source.name});
    for (std::uint64_t number = 0; number < count; ++number) {
      Instance& instance =
          instances_.emplace_back(Instance{&rule, static_cast<std::uint32_t>(stimuli.size())});
      Call call{source.name};
      std::string label = source.name;
      for (std::uint64_t stride = count; const Variable& parameter : source.parameters) {
        stride /= parameter.domain.size();
        instance.arguments.push_back(parameter.domain.at(number / stride % parameter.domain.size()));
        label += (call.arguments.empty() ? "(" : ", ") + instance.arguments.back().to_text();
        call.arguments.emplace_back(parameter.name, instance.arguments.back().to_text());
      }
      if (!call.arguments.empty()) label += ')';
      stimuli.push_back({.event = stimulus_event(label), .calls = {std::move(call)}, .marks = {mark}});
    }
  }

  const std::vector<Result>& results_of(Instance& instance, Cells state) {
    if (!instance.rule->is_remembered) return latest_ = evaluate(instance, state);
    std::uint32_t key = 0;
    for (const std::size_t index : instance.rule->used)
      key = key * variables[index].domain.size() + state[index];
    const auto found = instance.remembered.find(key);
    if (found != instance.remembered.end()) return found->second;
    return instance.remembered.emplace(key, evaluate(instance, state)).first->second;
  }

  std::vector<Result> evaluate(const Instance& instance, Cells state) {
    const CompiledRule& rule = *instance.rule;
    Interpreter& interpreter = scope_->interpreter;
    const auto& parameters = rule.source->parameters;
    for (std::size_t index = 0; index < parameters.size(); ++index)
      interpreter.set(parameters[index].name, instance.arguments[index]);
    scope_->load(rule.used, state);
    std::vector<Result> results;
    if (rule.guard == nullptr || interpreter.test(*rule.guard)) {
      if (rule.outcomes.empty()) results.push_back(apply(instance, nullptr));
      for (const CompiledOutcome* outcome : allowed_outcomes(instance)) {
        if (!results.empty()) scope_->load(rule.used, state);
        results.push_back(apply(instance, outcome));
      }
    }
    for (const Variable& parameter : parameters) interpreter.set(parameter.name, {});
    return results;
  }

  std::vector<const CompiledOutcome*> allowed_outcomes(const Instance& instance) {
    std::vector<const CompiledOutcome*> allowed;
    for (const bool otherwise : {false, true}) {
      for (const CompiledOutcome& outcome : instance.rule->outcomes) {
        if (outcome.source->otherwise != otherwise) continue;
        if (outcome.guard == nullptr || scope_->interpreter.test(*outcome.guard)) allowed.push_back(&outcome);
      }
      if (!allowed.empty() || instance.rule->outcomes.empty()) return allowed;
    }
    throw Error(
        "{}: `{}` can be applied, but none of its outcomes is allowed. Add one with `guard: otherwise`",
        instance.rule->source->place, stimuli[instance.stimulus].event.id());
  }

  Result apply(const Instance& instance, const CompiledOutcome* outcome) {
    const CompiledRule& rule = *instance.rule;
    Interpreter& interpreter = scope_->interpreter;
    if (rule.effect != nullptr) interpreter.run(*rule.effect);
    if (outcome != nullptr && outcome->effect != nullptr) interpreter.run(*outcome->effect);
    Reply reply{outcome == nullptr ? "" : outcome->source->name};
    for (Variable& output : outputs) {
      const Datum value = interpreter.get(output.name);
      if (value.kind == Datum::Kind::undefined) continue;
      interpreter.set(output.name, {});
      cell_in_range(output, value, instance);
      reply.outputs[output.name] = value.to_text();
    }
    const auto [entry, is_new] = reply_numbers_.try_emplace(std::move(reply), replies.size());
    if (is_new) replies.push_back(entry->first);
    Result result{entry->second};
    for (const std::size_t index : rule.used)
      result.cells.push_back(
          cell_in_range(variables[index], interpreter.get(variables[index].name), instance));
    return result;
  }

  Cell cell_in_range(Variable& variable, const Datum& value, const Instance& instance) const {
    if (const auto cell = variable.domain.cell_for(value)) return *cell;
    throw Error("{}: `{}` makes {} {}, which is out of its range ({}). Add a guard, or widen the range",
                instance.rule->source->place, stimuli[instance.stimulus].event.id(), variable.name,
                value.kind == Datum::Kind::text ? quote(value.text) : value.to_text(),
                variable.domain.to_text());
  }

  Rules rules_;
  std::optional<Scope> scope_;
  std::deque<CompiledRule> compiled_;
  std::vector<Instance> instances_;
  std::map<Reply, std::uint32_t> reply_numbers_{{Reply{}, 0}};
  std::vector<Result> latest_;
  std::vector<Cell> next_;
};

}  // namespace

std::unique_ptr<Machine> compile(Rules rules, const std::vector<Source>& definitions) {
  return std::make_unique<RuleMachine>(std::move(rules), definitions);
}

}  // namespace dart::model
