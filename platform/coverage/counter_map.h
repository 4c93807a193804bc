#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <shared_mutex>
#include <unordered_map>
#include <vector>

#include "engine/subject/code_hits.h"
#include "platform/probe/coverage_records.h"
#include "platform/probe/wire.h"
#include "platform/symbols/symboliser.h"

namespace dart {

// Its name and lines are in its object's notes (notes.h), under the same ident.
struct CountedFunction {
  wire::FunctionLayout layout;
  std::uint32_t first_counter = 0;
};

// An object file of the application. Its counters have consecutive numbers.
struct CountedObject {
  std::filesystem::path notes;  // the .gcno file, where the compiler wrote it
  std::uint32_t stamp = 0;
  std::uint32_t first_counter = 0;
  std::uint32_t counters = 0;
  std::vector<CountedFunction> functions;
};

// Gives each coverage counter one number for the whole run, whichever process reports it. All workers share
// it. References to its objects stay valid as it grows.
class CounterMap {
 public:
  // Counters that cannot be read make `read` throw if `is_required`. Otherwise it returns no more hits.
  explicit CounterMap(bool is_required = false) : is_required_(is_required) {}

  // Consumes what one call of `take_coverage` wrote. Every such message must be read, even if its hits are
  // not wanted: a process describes each object file only once.
  CodeHits read(wire::Reader& message);

  void throw_if_unreadable() const;

  // True until a process has shown code that was built with coverage.
  [[nodiscard]] bool empty() const;

  // How many arcs have a number.
  [[nodiscard]] std::uint32_t size() const;

  [[nodiscard]] std::vector<CountedObject> objects() const;
  // For a hit whose kind is `function`.
  [[nodiscard]] CodeAddress address_of(std::uint32_t function) const;

 private:
  CodeHits parse_records(std::string_view bytes);
  CodeHit hit_of_function(CodeAddress address);
  CodeHit hit_of_digest(CodeHit::Kind kind, std::uint64_t digest);
  void add_object(wire::ObjectKey key, wire::Reader layout);
  [[nodiscard]] const CountedObject& object_with(wire::ObjectKey key) const;

  bool is_required_;
  std::atomic<bool> is_unreadable_ = false;
  mutable std::shared_mutex mutex_;
  std::string read_error_;
  std::deque<CountedObject> objects_;  // in the order of their counters
  std::unordered_map<wire::ObjectKey, const CountedObject*> objects_by_key_;
  std::uint32_t counters_ = 0;
  std::vector<CodeAddress> functions_;
  std::map<std::pair<std::uint64_t, std::string>, std::uint32_t> function_numbers_;
  std::unordered_map<std::uint64_t, std::uint32_t> digest_numbers_;
};

}  // namespace dart
