#include "platform/probe/coverage_counters.h"

#include <dlfcn.h>

#include <atomic>
#include <cerrno>
#include <functional>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "platform/probe/coverage_calls.h"
#include "platform/probe/coverage_runtime.h"
#include "platform/probe/interpose.h"

namespace dart::probe {
namespace {

using wire::CoverageRecord;

// The callback runs under the loader's lock, and returns true to stop.
template <typename Callback>
void visit_modules(Callback callback) {
  dl_iterate_phdr([](dl_phdr_info* module, std::size_t,
                     void* data) -> int { return (*static_cast<Callback*>(data))(*module); },
                  &callback);
}

// Moves counts out of the application's counters, into records that wait to be sent.
class Collector {
 public:
  // The loader's lock keeps modules from being unmapped meanwhile, and is also this object's lock.
  void collect(wire::Writer* message) {
    visit_modules([&](const dl_phdr_info& first) {
      const std::pair loads_and_unloads(first.dlpi_adds, first.dlpi_subs);
      if (std::exchange(loads_and_unloads_, loads_and_unloads) != loads_and_unloads) list_modules();
      for (Module& module : modules_) drain(module);
      if (message != nullptr) send(*message);
      return true;
    });
  }

 private:
  struct Object {
    wire::ObjectKey key;
    std::vector<std::span<std::uint64_t>> functions;
  };
  struct Module {
    std::string path;
    GcovRoot* root;
    const GcovObject* newest_seen = nullptr;
    std::vector<Object> objects;
  };

  void list_modules() {
    modules_.clear();
    visit_modules([&](const dl_phdr_info& module) {
      if (const std::uintptr_t offset = root_offset(module)) {
        modules_.push_back({path_of(module), reinterpret_cast<GcovRoot*>(module.dlpi_addr + offset)});
      }
      return false;
    });
  }

  // The segments tell apart two plug-ins that were loaded under one name.
  std::uintptr_t root_offset(const dl_phdr_info& module) {
    std::string identity = module.dlpi_name;
    identity.append(reinterpret_cast<const char*>(module.dlpi_phdr), module.dlpi_phnum * sizeof(ElfW(Phdr)));
    const auto [entry, is_new] = root_offsets_.try_emplace(std::move(identity));
    if (is_new) entry->second = find_gcov_root(module);
    return entry->second;
  }

  void drain(Module& module) {
    // Set each time, since the runtime clears it when the application forks. Writing alone would copy the
    // page.
    if (!module.root->dumped) module.root->dumped = 1;
    // Objects join the front of the list as their constructors run, which may be after the module was listed.
    const GcovObject* const seen = std::exchange(module.newest_seen, module.root->objects);
    for (const GcovObject* object = module.newest_seen; object != seen; object = object->next) {
      add_object(module, *object);
    }
    for (const Object& object : module.objects) drain(object);
  }

  void add_object(Module& module, const GcovObject& object) {
    if (!object.version.is_known()) {
      records_.put(CoverageRecord::unknown_version).put(module.path).put(object.version);
      return;
    }
    ObjectCounters counters = counters_of(object);
    const wire::ObjectKey key = std::hash<std::string>()(counters.layout);
    if (described_.insert(key).second) records_.put(CoverageRecord::layout).put(key).put(counters.layout);
    module.objects.push_back({key, std::move(counters.functions)});
  }

  void drain(const Object& object) {
    bool announced = false;
    std::uint32_t number = 0;
    for (const std::span<std::uint64_t> function : object.functions) {
      for (std::uint64_t& value : function) {
        const std::atomic_ref counter(value);
        if (counter.load(std::memory_order_relaxed) != 0) {
          if (!std::exchange(announced, true)) records_.put(CoverageRecord::object).put(object.key);
          records_.put(CoverageRecord::hit).put(number).put(counter.exchange(0, std::memory_order_relaxed));
        }
        ++number;
      }
    }
  }

  void send(wire::Writer& message) {
    take_calls(records_);
    message.put(records_.bytes());
    records_.clear();
  }

  std::pair<unsigned long long, unsigned long long> loads_and_unloads_;
  std::unordered_map<std::string, std::uintptr_t> root_offsets_;
  std::unordered_set<wire::ObjectKey> described_;
  std::vector<Module> modules_;
  wire::Writer records_;
};

// Never destroyed: exit handlers use it.
Collector& collector() {
  static auto* const instance = new Collector;
  return *instance;
}

}  // namespace

void take_coverage(wire::Writer& message) { collector().collect(&message); }

}  // namespace dart::probe

// A plug-in's counters vanish with it, perhaps in the very step that loaded it.
INTERPOSED int dlclose(void* library) noexcept {
  const int application_errno = errno;
  dart::probe::collector().collect(nullptr);
  errno = application_errno;
  return REAL(dlclose)(library);
}
