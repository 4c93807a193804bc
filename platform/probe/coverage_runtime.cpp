#include "platform/probe/coverage_runtime.h"

#include <algorithm>
#include <array>
#include <cinttypes>
#include <cstdio>
#include <memory>

#include "platform/probe/wire.h"
#include "platform/symbols/elf_file.h"

namespace dart::probe {
namespace {

struct GcovFunction {
  const GcovObject* owner;  // another object, if the linker chose that one's copy of the function
  std::uint32_t ident;
  std::uint32_t line_checksum;
  std::uint32_t graph_checksum;
  // The first of an array with an entry for each kind of counter in use.
  std::uint32_t arc_count alignas(void*);
  std::uint64_t* arcs;
};

// Follows the fields of a C structure whose members depend on the version.
class FieldCursor {
 public:
  explicit FieldCursor(const void* start) : address_(reinterpret_cast<std::uintptr_t>(start)) {}

  template <typename Field>
  const Field& next(std::size_t elements = 1) {
    const std::uintptr_t field = (address_ + alignof(Field) - 1) / alignof(Field) * alignof(Field);
    address_ = field + sizeof(Field) * elements;
    return *reinterpret_cast<const Field*>(field);
  }

 private:
  std::uintptr_t address_;
};

// GCC 10 dropped a kind of value profile, 14 added conditions and 15 added paths.
std::size_t kinds_of_counter(wire::GcovVersion version) {
  if (version.gcc() >= 15) return 10;
  return version.gcc() == 9 || version.gcc() == 14 ? 9 : 8;
}

}  // namespace

std::string file_mapped_at(std::uintptr_t address) {
  const std::unique_ptr<FILE, int (*)(FILE*)> maps(std::fopen("/proc/self/maps", "re"), std::fclose);
  std::array<char, 8192> line{};
  while (maps && std::fgets(line.data(), line.size(), maps.get()) != nullptr) {
    std::uintptr_t start = 0;
    std::uintptr_t end = 0;
    int name_offset = 0;
    std::sscanf(line.data(), "%" SCNxPTR "-%" SCNxPTR " %*s %*s %*s %*s %n", &start, &end, &name_offset);
    if (address < start || address >= end) continue;
    const std::string_view name(line.data() + name_offset);
    return std::string(name.substr(0, name.find('\n')));
  }
  return {};
}

// The loader has no name for the program, and a relative name is wrong once the application changes
// directory.
std::string path_of(const dl_phdr_info& module) {
  if (module.dlpi_name[0] == '/') return module.dlpi_name;
  return file_mapped_at(reinterpret_cast<std::uintptr_t>(module.dlpi_phdr));
}

std::uintptr_t find_gcov_root(const dl_phdr_info& module) {
  const ElfFile file(path_of(module).c_str());
  // A file that was rebuilt after it was loaded would send us to a wrong address.
  const bool is_as_loaded = std::ranges::equal(std::as_bytes(file.segments()),
                                               std::as_bytes(std::span(module.dlpi_phdr, module.dlpi_phnum)));
  return is_as_loaded ? file.address_of(wire::gcov_root_symbol).value_or(0) : 0;
}

ObjectCounters counters_of(const GcovObject& object) {
  FieldCursor fields(&object + 1);
  const auto stamp = fields.next<std::uint32_t>();
  if (object.version.has_object_checksum()) fields.next<std::uint32_t>();
  const auto* data_file = fields.next<const char*>();
  const bool counts_arcs = fields.next<void (*)()>(kinds_of_counter(object.version)) != nullptr;
  const auto function_count = fields.next<std::uint32_t>();
  const auto* functions = fields.next<const GcovFunction* const*>();

  ObjectCounters counters;
  wire::Writer layout;
  layout.put(data_file).put(stamp);
  for (const GcovFunction* function : std::span(functions, counts_arcs ? function_count : 0)) {
    if (function == nullptr || function->owner != &object) continue;
    layout.put(wire::FunctionLayout{function->ident, function->line_checksum, function->graph_checksum,
                                    function->arc_count});
    counters.functions.emplace_back(function->arcs, function->arc_count);
  }
  counters.layout = layout.bytes();
  return counters;
}

}  // namespace dart::probe
