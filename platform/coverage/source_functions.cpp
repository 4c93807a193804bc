#include "platform/coverage/source_functions.h"

#include <algorithm>

#include "platform/coverage/source_selection.h"
#include "platform/symbols/function_name.h"
#include "platform/symbols/places.h"

namespace dart {

std::optional<std::uint32_t> SourceFunctions::holder_of(std::uint32_t counter) {
  if (counter >= holders_.size()) load_new_objects();
  return holders_.at(counter);
}

const std::vector<CompiledFunction>& SourceFunctions::all() {
  load_new_objects();
  return functions_;
}

const std::string& SourceFunctions::own_name_of(std::uint32_t function) {
  const auto [entry, is_new] = own_names_.try_emplace(function);
  if (is_new) {
    load_new_objects();
    const auto frames = symbolise(std::vector{counters_.address_of(function)}, settings_.project);
    if (!frames.empty() && names_.contains(frames.back().function)) entry->second = frames.back().function;
  }
  return entry->second;
}

void SourceFunctions::load_new_objects() {
  if (counters_.size() == holders_.size()) return;
  if (!build_) {
    settings_ = with_canonical_paths(settings_);
    build_.emplace(settings_.build);
  }
  for (const CountedObject& object : counters_.objects()) {
    if (object.first_counter == holders_.size() && object.counters > 0) load(object);
  }
}

void SourceFunctions::load(const CountedObject& object) {
  Notes notes = build_->notes_of(object);
  std::set<std::string> named;
  for (const FunctionNotes& function : notes.functions) named.insert(function.file);
  for (const std::string& name : named) {
    const auto file = build_->find_source(notes.directory / name);
    if (!file || is_system_header(*file, settings_.project)) continue;
    auto& compiled = files_.try_emplace(*file, notes.written).first->second;
    compiled = std::min(compiled, notes.written);
  }

  SourceSelection(settings_, *build_).trim(notes);
  std::map<std::uint32_t, FunctionNotes*> by_ident;
  for (FunctionNotes& function : notes.functions) by_ident[function.layout.ident] = &function;
  for (const CountedFunction& counted : object.functions) {
    const auto found = by_ident.find(counted.layout.ident);
    std::optional<std::uint32_t> index;
    if (found != by_ident.end()) {
      index = functions_.size();
      names_.insert(function_name(found->second->name));
      functions_.push_back({*found->second, counted.first_counter, object.first_counter});
    }
    holders_.resize(counted.first_counter + counted.layout.counters, index);
  }
}

}  // namespace dart
