#include "platform/coverage/counter_map.h"

#include <algorithm>
#include <mutex>

#include "engine/support/error.h"

namespace dart {
namespace {

// Far above any real application; it keeps a damaged message from exhausting memory.
constexpr std::uint32_t most_counters = 1U << 28;

Error damaged_message() {
  return Error(
      "the application sent damaged coverage counters: it may have overwritten its own memory; "
      "build it with -fsanitize=address to find out");
}

Error unknown_version(wire::Reader& record) {
  const std::string_view module = record.text();
  return Error("{} was built with GCC {}, whose coverage counters dart-ci cannot read: use GCC {} to {}",
               module, record.get<wire::GcovVersion>().gcc(), wire::GcovVersion::oldest_known,
               wire::GcovVersion::newest_known);
}

}  // namespace

CodeHits CounterMap::read(wire::Reader& message) {
  const std::string_view records = message.text();
  if (is_unreadable_) return {};
  try {
    return parse_records(records);
  } catch (const std::runtime_error& error) {
    if (is_required_) throw;
    const std::unique_lock lock(mutex_);
    read_error_ = error.what();
    is_unreadable_ = true;
    return {};
  }
}

void CounterMap::throw_if_unreadable() const {
  const std::shared_lock lock(mutex_);
  if (is_unreadable_) throw Error("{}", read_error_);
}

CodeHits CounterMap::parse_records(std::string_view bytes) {
  CodeHits hits;
  const CountedObject* object = nullptr;
  for (wire::Reader records(bytes); !records.done();) {
    switch (records.get<wire::CoverageRecord>()) {
      case wire::CoverageRecord::layout: {
        const auto key = records.get<wire::ObjectKey>();
        add_object(key, wire::Reader(records.text()));
        break;
      }
      case wire::CoverageRecord::object:
        object = &object_with(records.get<wire::ObjectKey>());
        break;
      case wire::CoverageRecord::hit: {
        const auto counter = records.get<std::uint32_t>();
        if (object == nullptr || counter >= object->counters) throw damaged_message();
        hits.push_back({object->first_counter + counter, records.get<std::uint64_t>()});
        break;
      }
      case wire::CoverageRecord::function:
        hits.push_back(hit_of_function({records.text(), records.get<std::uint64_t>()}));
        break;
      case wire::CoverageRecord::stack:
        hits.push_back(hit_of_digest(CodeHit::Kind::stack, records.get<std::uint64_t>()));
        break;
      case wire::CoverageRecord::thread:
        hits.push_back(hit_of_digest(CodeHit::Kind::thread, records.get<std::uint64_t>()));
        break;
      case wire::CoverageRecord::unknown_version:
        throw unknown_version(records);
      default:
        throw damaged_message();
    }
  }
  return hits;
}

bool CounterMap::empty() const {
  const std::shared_lock lock(mutex_);
  return objects_.empty();
}

std::uint32_t CounterMap::size() const {
  const std::shared_lock lock(mutex_);
  return counters_;
}

std::vector<CountedObject> CounterMap::objects() const {
  const std::shared_lock lock(mutex_);
  return {objects_.begin(), objects_.end()};
}

CodeAddress CounterMap::address_of(std::uint32_t function) const {
  const std::shared_lock lock(mutex_);
  return functions_.at(function);
}

CodeHit CounterMap::hit_of_function(CodeAddress address) {
  const std::unique_lock lock(mutex_);
  const auto [entry, is_new] =
      function_numbers_.try_emplace({address.offset, address.module}, functions_.size());
  if (is_new) functions_.push_back(std::move(address));
  return {entry->second, 1, CodeHit::Kind::function};
}

CodeHit CounterMap::hit_of_digest(CodeHit::Kind kind, std::uint64_t digest) {
  const std::unique_lock lock(mutex_);
  return {digest_numbers_.try_emplace(digest, digest_numbers_.size()).first->second, 1, kind};
}

void CounterMap::add_object(wire::ObjectKey key, wire::Reader layout) {
  const std::unique_lock lock(mutex_);
  if (objects_by_key_.contains(key)) return;
  CountedObject object{.notes = std::filesystem::path(layout.text()).replace_extension(".gcno"),
                       .stamp = layout.get<std::uint32_t>(),
                       .first_counter = counters_};
  while (!layout.done()) {
    const CountedFunction function{layout.get<wire::FunctionLayout>(), counters_ + object.counters};
    if (function.layout.counters > most_counters - function.first_counter) throw damaged_message();
    object.counters += function.layout.counters;
    object.functions.push_back(function);
  }
  counters_ += object.counters;
  objects_by_key_[key] = &objects_.emplace_back(std::move(object));
}

const CountedObject& CounterMap::object_with(wire::ObjectKey key) const {
  const std::shared_lock lock(mutex_);
  const auto found = objects_by_key_.find(key);
  if (found == objects_by_key_.end()) throw damaged_message();
  return *found->second;
}

}  // namespace dart
