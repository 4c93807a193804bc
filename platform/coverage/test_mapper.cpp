#include "platform/coverage/test_mapper.h"

#include <algorithm>

#include <ranges>
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/hash.h"
#include "engine/support/text.h"
#include "platform/symbols/function_name.h"
#include "platform/symbols/places.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

// Last in a set whose step started a child process.
constexpr std::uint32_t any_function = UINT32_MAX;

std::uint32_t first_line_of(const FunctionNotes& function) { return function.extent[0]; }
std::uint32_t last_line_of(const FunctionNotes& function) { return function.extent[2]; }

bool holds(const FunctionNotes& function, const std::string& file, std::uint32_t line) {
  return first_line_of(function) <= line && line <= last_line_of(function) && function.file == file;
}

// The notes do not say whether the optimiser ran, but it leaves lines of one function in another.
bool has_inlined_calls(const std::vector<CompiledFunction>& functions) {
  for (const CompiledFunction& caller : functions) {
    for (const BlockLines& block : caller.notes.lines) {
      for (const std::uint32_t line : block.lines) {
        const auto holds_it = [&](const CompiledFunction& callee) {
          return holds(callee.notes, block.file, line);
        };
        if (block.file == caller.notes.file && !holds_it(caller) && std::ranges::any_of(functions, holds_it))
          return true;
      }
    }
  }
  return false;
}

std::vector<SourceFunction> source_functions(const std::vector<CompiledFunction>& functions,
                                             const fs::path& top) {
  std::vector<SourceFunction> sources;
  std::map<std::string, std::vector<bool>> lines_with_brace;
  for (const CompiledFunction& function : functions) {
    const FunctionNotes& notes = function.notes;
    const auto [braces, is_new] = lines_with_brace.try_emplace(notes.file, 1);
    if (const std::string text = is_new && exists(fs::path(notes.file)) ? read_file(notes.file) : "";
        is_new) {
      for (const std::string_view line : split(text, '\n'))
        braces->second.push_back(line.find('{') != std::string_view::npos);
    }
    std::uint32_t opening = first_line_of(notes);
    while (opening < braces->second.size() && !braces->second[opening]) ++opening;
    sources.push_back({project_relative(notes.file, top), function_name(notes.name),
                       static_cast<int>(opening), static_cast<int>(last_line_of(notes))});
  }
  return sources;
}

// An inlined call may leave no counter behind, but it is always from the same object file.
FunctionSet with_whole_objects(const FunctionSet& set, const std::vector<CompiledFunction>& functions) {
  std::set<std::uint32_t> objects;
  for (const std::uint32_t index : set) objects.insert(functions[index].object);
  FunctionSet whole;
  for (std::uint32_t index = 0; index < functions.size(); ++index) {
    if (objects.contains(functions[index].object)) whole.push_back(index);
  }
  return whole;
}

}  // namespace

void TestMapper::add(StepId step, const CodeHits& hits) try {
  if (lacks_notes_) return;
  FunctionSet set;
  for (const CodeHit& hit : hits) {
    if (hit.kind == CodeHit::Kind::child_process) set.push_back(any_function);
    const auto holder = hit.kind == CodeHit::Kind::arc ? functions_.holder_of(hit.counter) : std::nullopt;
    if (holder && (set.empty() || set.back() != *holder)) set.push_back(*holder);
  }
  std::ranges::sort(set);
  set.erase(std::ranges::unique(set).begin(), set.end());
  set_of_step_[step] = sets_.try_emplace(std::move(set), sets_.size()).first->second;
} catch (const Error&) {
  // The coverage report says what is wrong with them.
  lacks_notes_ = true;
}

std::optional<TestMap> TestMapper::map(const fs::path& top) const {
  if (lacks_notes_ || functions_.all().empty()) return std::nullopt;
  const std::vector<CompiledFunction>& functions = functions_.all();
  TestMap map{.functions = source_functions(functions, top), .set_of_step = set_of_step_};
  for (const auto& [file, compiled] : functions_.files()) {
    if (last_write_time(file) > compiled) return std::nullopt;
    map.sources[project_relative(file, top)] = digest_of_source(file);
  }
  const bool is_optimised = has_inlined_calls(functions);
  map.sets.resize(sets_.size());
  for (const auto& [set, index] : sets_) {
    if (std::ranges::binary_search(set, any_function)) {
      map.sets[index].assign_range(
          std::views::iota(std::uint32_t{0}, static_cast<std::uint32_t>(functions.size())));
    } else {
      map.sets[index] = is_optimised ? with_whole_objects(set, functions) : set;
    }
  }
  return map;
}

std::string digest_of_source(const fs::path& file) {
  return exists(file) ? hexadecimal(hash_of(read_file(file)), 16) : "";
}

}  // namespace dart
