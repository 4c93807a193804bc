#include "platform/probe/coverage_calls.h"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "platform/probe/coverage_records.h"
#include "platform/probe/coverage_runtime.h"
#include "platform/probe/interpose.h"
#include "platform/probe/process.h"

namespace dart::probe {
namespace {

using wire::CoverageRecord;

// The handler comes after whatever of the toolkit's templates and generated code leads to it.
constexpr std::size_t most_first_functions = 64;
constexpr std::size_t most_stacks = 1 << 16;

std::uint64_t mixed(std::uint64_t digest, std::uint64_t value) {
  const std::uint64_t product = (digest ^ value) * 0x9e3779b97f4a7c15;
  return (product ^ product >> 29) + 1;
}

struct Place {
  std::uintptr_t address = 0;
  std::string module;  // the loader's name for it
  std::uint64_t offset = 0;
  std::uint64_t digest = 0;  // the same in every start, unlike the address
};

Place place_of(void* function) {
  dl_find_object found{};
  if (_dl_find_object(function, &found) != 0) return {};
  const link_map& module = *found.dlfo_link_map;
  const auto address = reinterpret_cast<std::uintptr_t>(function);
  const std::uint64_t offset = address - module.l_addr;
  return {address, module.l_name, offset, mixed(std::hash<std::string_view>()(module.l_name), offset)};
}

class Recorder {
 public:
  struct Function {
    Place place;
    int open_calls = 0;
    std::uint64_t stack = 0;  // of its outermost open call, which recursive ones share
  };
  struct Thread {
    bool is_main = is_gui_thread();
    std::unordered_map<void*, Function> functions;
    std::vector<std::pair<void*, Function*>> frames;
    bool is_at_deepest = false;
    // Since the last taking:
    std::uint64_t calls = 0;
    std::uint64_t sequence = 0;
    std::uint64_t branches_after = 0;  // that many calls of the main thread
  };

  void enter(Thread& thread, void* address) {
    const auto [entry, is_new] = thread.functions.try_emplace(address);
    Function& function = entry->second;
    if (is_new) function.place = place_of(address);
    if (function.open_calls++ == 0)
      function.stack =
          mixed(thread.frames.empty() ? 0 : thread.frames.back().second->stack, function.place.digest);
    thread.frames.emplace_back(address, &function);
    thread.is_at_deepest = true;

    const std::scoped_lock lock(mutex_);
    if (thread.calls++ == 0) {
      thread.branches_after = thread.is_main ? 0 : main_calls_ + 1;
      active_.push_back(&thread);
    }
    thread.sequence = mixed(thread.sequence, function.place.digest);
    if (!thread.is_main) return;
    ++main_calls_;
    if (first_functions_.size() < most_first_functions &&
        std::ranges::find(first_functions_, &function) == first_functions_.end())
      first_functions_.push_back(&function);
  }

  void leave(Thread& thread, void* address) {
    if (std::exchange(thread.is_at_deepest, false)) {
      const std::scoped_lock lock(mutex_);
      if (stacks_.size() < most_stacks) stacks_.insert(thread.frames.back().second->stack);
    }
    // A long jump leaves several frames at once.
    while (!thread.frames.empty()) {
      const auto [left, function] = thread.frames.back();
      --function->open_calls;
      thread.frames.pop_back();
      if (left == address) break;
    }
  }

  void take(wire::Writer& records) {
    const std::scoped_lock lock(mutex_);
    for (const Function* function : first_functions_) {
      records.put(CoverageRecord::function).put(path_of(function->place)).put(function->place.offset);
    }
    for (const std::uint64_t stack : stacks_) records.put(CoverageRecord::stack).put(stack);
    for (Thread* thread : active_) {
      records.put(CoverageRecord::thread)
          .put(mixed(thread->branches_after, std::exchange(thread->sequence, 0)));
      thread->calls = 0;
    }
    first_functions_.clear();
    stacks_.clear();
    active_.clear();
    main_calls_ = 0;
  }

 private:
  const std::string& path_of(const Place& place) {
    const auto [entry, is_new] = paths_.try_emplace(place.module);
    if (is_new) entry->second = file_mapped_at(place.address);
    return entry->second;
  }

  std::unordered_map<std::string, std::string> paths_;
  std::mutex mutex_;
  std::vector<Thread*> active_;
  std::vector<const Function*> first_functions_;
  std::unordered_set<std::uint64_t> stacks_;
  std::uint64_t main_calls_ = 0;
};

// Neither is ever destroyed: instrumented code runs in exit handlers, and in threads that are ending.
constinit Recorder* recorder = nullptr;
constinit thread_local Recorder::Thread* this_thread = nullptr;
// Also counts the hooks themselves, which may call an allocator that is instrumented.
constinit thread_local int pauses = 0;

__attribute__((constructor)) void start_recording() {
  if (std::getenv(wire::calls_variable) != nullptr) recorder = new Recorder;
}

void record(void (Recorder::*happen)(Recorder::Thread&, void*), void* function) {
  if (recorder == nullptr || pauses > 0) return;
  const CallPause pause;
  if (this_thread == nullptr) this_thread = new Recorder::Thread;
  (recorder->*happen)(*this_thread, function);
}

}  // namespace

CallPause::CallPause() { ++pauses; }
CallPause::~CallPause() { --pauses; }

void take_calls(wire::Writer& records) {
  if (recorder == nullptr) return;
  const CallPause pause;
  recorder->take(records);
}

}  // namespace dart::probe

INTERPOSED void __cyg_profile_func_enter(void* function, void* /*caller*/) {  // NOLINT(*-identifier-naming)
  dart::probe::record(&dart::probe::Recorder::enter, function);
}

INTERPOSED void __cyg_profile_func_exit(void* function, void* /*caller*/) {  // NOLINT(*-identifier-naming)
  dart::probe::record(&dart::probe::Recorder::leave, function);
}
