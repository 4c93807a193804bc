#include "engine/impact/impact.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <format>

#include "engine/support/text.h"

namespace dart {
namespace {

// An inline function may have been compiled, or optimised away, anywhere.
bool is_compiled_by_itself(const std::filesystem::path& file) {
  constexpr auto endings = std::to_array<std::string_view>({".c", ".cc", ".cpp", ".cxx", ".c++", ".C"});
  return std::ranges::count(endings, file.extension().native()) > 0;
}

bool is_inside(const Edit& edit, const SourceFunction& function) {
  const int first = edit.lines == 0 ? edit.first + 1 : edit.first;
  const int last = edit.lines == 0 ? edit.first + 1 : edit.first + edit.lines - 1;
  // A new signature may make it another function's overload, or a handler that is looked up by name.
  return first > function.opening_line && last <= function.last_line;
}

bool is_remark(std::string_view line) {
  line = trim(line);
  return line.empty() || (line.starts_with("//") && !line.ends_with('\\'));
}

bool is_directive(std::string_view line) { return trim(line).starts_with('#'); }

// Returns what cannot be traced, if anything.
std::string mark_changed(const ChangedFile& file, const TestMap& map, std::vector<bool>& changed) {
  if (!is_compiled_by_itself(file.path) || !map.sources.contains(file.path) || file.edits.empty())
    return file.path + " is not a compiled source file";
  for (const Edit& edit : file.edits) {
    bool is_in_function = false;
    for (std::size_t index = 0; index < map.functions.size(); ++index) {
      if (map.functions[index].file != file.path) continue;
      // Around a lambda, both it and the function that holds it have changed.
      if (is_inside(edit, map.functions[index])) changed[index] = is_in_function = true;
      const bool overlaps = edit.first <= map.functions[index].last_line &&
                            edit.first + edit.lines > map.functions[index].opening_line && edit.lines > 0;
      if (overlaps && !std::ranges::all_of(edit.text, is_remark)) changed[index] = true;
    }
    if (std::ranges::any_of(edit.text, is_directive))
      return std::format("{}:{} is a preprocessor directive", file.path, edit.first);
    if (!is_in_function && !std::ranges::all_of(edit.text, is_remark))
      return std::format("{}:{} is not inside a function's body", file.path, edit.first);
  }
  return {};
}

}  // namespace

Impact impact_of(const std::vector<ChangedFile>& files, const TestMap& map, const Suite& suite) {
  std::vector<bool> changed(map.functions.size());
  for (const ChangedFile& file : files) {
    if (std::string reason = mark_changed(file, map, changed); !reason.empty()) return {std::move(reason)};
  }
  std::vector<FunctionSet> changed_in(map.sets.size());
  for (std::size_t set = 0; set < map.sets.size(); ++set)
    std::ranges::copy_if(map.sets[set], std::back_inserter(changed_in[set]),
                         [&](auto index) { return changed[index]; });

  Impact impact{.first = Executor::Waves(2)};
  std::map<std::uint32_t, std::pair<int, StepId>> shortest_ways;
  std::vector<int> depth(suite.size());
  std::vector<bool> touched(suite.size());
  for (StepIndex step = 1; step < suite.size(); ++step) {
    const StepIndex parent = suite[step].parent;
    depth[step] = depth[parent] + 1;
    touched[step] = touched[parent];
    const auto set = map.set_of_step.find(suite[step].id);
    if (set == map.set_of_step.end()) {
      // Only a known failure is expected to be missing.
      touched[step] = touched[step] || suite[step].change != nullptr;
      continue;
    }
    for (const std::uint32_t function : changed_in[set->second]) {
      if (parent == Suite::root) return {map.functions[function].name + " may run at start-up"};
      touched[step] = true;
      impact.first[1].insert(suite[step].id);
      const std::pair way(depth[step], suite[step].id);
      auto& shortest = shortest_ways.try_emplace(function, way).first->second;
      shortest = std::min(shortest, way);
    }
  }
  for (std::uint32_t index = 0; index < changed.size(); ++index) {
    if (changed[index]) impact.changed.insert(map.functions[index].name);
  }
  impact.unreached = impact.changed;
  for (const auto& [function, way] : shortest_ways) {
    impact.first[0].insert(way.second);
    impact.unreached.erase(map.functions[function].name);
  }
  impact.selection = select_tests(suite, [&](StepIndex step) { return touched[step]; });
  return impact;
}

}  // namespace dart
