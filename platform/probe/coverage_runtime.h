#pragma once

#include <link.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "platform/probe/coverage_records.h"

// The structures that GCC's coverage runtime keeps in the application's memory.
namespace dart::probe {

// What every version's description of an object file begins with.
struct GcovObject {
  wire::GcovVersion version;
  const GcovObject* next;
};

struct GcovRoot {
  const GcovObject* objects;
  unsigned dumped : 1;  // if set, the runtime writes no .gcda files
};

struct ObjectCounters {
  std::string layout;                               // as in `CoverageRecord::layout`
  std::vector<std::span<std::uint64_t>> functions;  // the live counters
};

// Reads the module's file. Zero if it has no coverage; else relative to the module's load bias.
std::uintptr_t find_gcov_root(const dl_phdr_info& module);

// The object's version must be a known one.
ObjectCounters counters_of(const GcovObject& object);

std::string file_mapped_at(std::uintptr_t address);

// The file that a module was loaded from.
std::string path_of(const dl_phdr_info& module);

}  // namespace dart::probe
