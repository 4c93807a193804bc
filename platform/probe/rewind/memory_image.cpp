#include "platform/probe/rewind/memory_image.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "platform/probe/rewind/vault.h"

namespace dart::probe {
namespace {

using Kind = Region::Kind;

// A smaller region is taken whole, which is quicker than asking what is in use.
constexpr std::ptrdiff_t least_sparse_bytes = 256 << 10;
// A larger one is a sanitizer's shadow or a virtual machine's heap.
constexpr std::ptrdiff_t most_sparse_bytes = std::ptrdiff_t{1} << 30;
// Up to this much, fresh pages that a test has used are wiped and kept, since the next test will want them
// too.
constexpr std::ptrdiff_t most_kept_bytes = 1 << 20;
constexpr std::size_t piece = 4096;

bool holds_state(const Region& region) {
  // Code that is compiled as the program runs lies in anonymous memory which is only now and then writable.
  return region.kind != Kind::shared &&
         (region.protection & (region.kind == Kind::file ? PROT_WRITE : PROT_READ)) != 0;
}

bool is_sparse(const Region& region) {
  return region.kind != Kind::file && region.end - region.start >= least_sparse_bytes;
}

// From 2.42, glibc puts guard pages (MADV_GUARD_INSTALL) inside thread stacks. They are part of a readable
// mapping and pagemap reports them as swapped, but reading one faults.
bool has_guard_page(std::byte* start, std::ptrdiff_t size) {
  return madvise(start, size, MADV_POPULATE_READ) != 0 && errno == EFAULT;
}

// Calls `visit(start, end)` for each stretch of the region that is in memory or in swap.
template <typename Visit>
void for_each_used_run(const Region& region, std::ptrdiff_t page, Visit visit) {
  constexpr std::uint64_t present = std::uint64_t{1} << 63;
  constexpr std::uint64_t swapped = std::uint64_t{1} << 62;
  std::array<std::uint64_t, 2048> entries;
  std::byte* run = nullptr;
  for (std::byte* at = region.start; at < region.end;) {
    const auto count = std::min(std::ssize(entries), (region.end - at) / page);
    const auto offset = static_cast<off_t>(reinterpret_cast<std::uintptr_t>(at) / page * sizeof entries[0]);
    const auto size = count * static_cast<ssize_t>(sizeof entries[0]);
    if (pread(vault::pagemap_file(), entries.data(), size, offset) != size) entries.fill(swapped);
    for (std::ptrdiff_t index = 0; index < count; ++index, at += page) {
      const bool is_used =
          (entries[index] & present) != 0 || ((entries[index] & swapped) != 0 && !has_guard_page(at, page));
      if (is_used && run == nullptr) run = at;
      if (!is_used && run != nullptr) visit(std::exchange(run, nullptr), at);
    }
  }
  if (run != nullptr) visit(run, region.end);
}

// Likewise for each stretch that has no guard page.
template <typename Visit>
void for_each_readable_run(const Region& region, std::ptrdiff_t page, Visit visit) {
  std::byte* run = region.start;
  if (region.kind == Kind::anonymous && has_guard_page(region.start, region.end - region.start)) {
    for (std::byte* at = region.start; at < region.end; at += page) {
      if (!has_guard_page(at, page)) continue;
      if (run < at) visit(run, at);
      run = at + page;
    }
  }
  if (run < region.end) visit(run, region.end);
}

// Writing only what differs leaves the rest shared with the process that this one was forked from.
void put_back(std::byte* start, std::byte* end, const std::byte* saved, int protection) {
  for (std::byte* at = start; at < end; at += piece, saved += piece) {
    if (std::memcmp(at, saved, piece) == 0) continue;
    if ((protection & PROT_WRITE) == 0) mprotect(start, end - start, PROT_READ | PROT_WRITE);
    std::memcpy(at, saved, piece);
    // On aarch64 the instruction cache does not follow writes to generated code.
    if ((protection & PROT_EXEC) != 0) __builtin___clear_cache(at, at + piece);
    if ((protection & PROT_WRITE) == 0) mprotect(start, end - start, protection);
  }
}

void wipe(std::byte* start, std::byte* end, int protection) {
  std::byte* const kept_end =
      (protection & PROT_WRITE) != 0 ? start + std::min(end - start, most_kept_bytes) : start;
  std::memset(start, 0, kept_end - start);
  if (kept_end < end) madvise(kept_end, end - kept_end, MADV_DONTNEED);
}

}  // namespace

bool MemoryImage::save(std::span<const Region> regions, std::size_t most_bytes) {
  const std::ptrdiff_t page = getpagesize();
  const Run* const first = vault::push<Run>(0);
  std::size_t count = 0;
  std::size_t bytes = 0;
  const auto add = [&](std::byte* start, std::byte* end) {
    Run* run = vault::push<Run>();
    if (run != nullptr) *run = {start, end};
    count += run != nullptr ? 1 : 0;
    bytes += end - start;
  };
  for (const Region& region : regions) {
    if (!holds_state(region)) continue;
    if (region.end - region.start > most_sparse_bytes || bytes > most_bytes) return false;
    is_sparse(region) ? for_each_used_run(region, page, add) : for_each_readable_run(region, page, add);
  }
  runs_ = {first, count};
  auto* copy = static_cast<std::byte*>(bytes > most_bytes ? nullptr : vault::push_bytes(bytes, piece));
  if (copy == nullptr) return false;
  contents_ = copy;
  for (const Run& run : runs_) copy = std::copy(run.start, run.end, copy);
  return true;
}

void MemoryImage::restore(std::span<const Region> regions) const {
  const std::ptrdiff_t page = getpagesize();
  const std::byte* saved = contents_;
  auto run = runs_.begin();
  for (const Region& region : regions) {
    if (!holds_state(region)) continue;
    const auto first = run;
    for (; run != runs_.end() && run->start < region.end; ++run) {
      put_back(run->start, run->end, saved, region.protection);
      saved += run->end - run->start;
    }
    // Nothing relies on what lies beyond the end of a stack.
    if (!is_sparse(region) || region.kind == Kind::stack) continue;
    auto known = first;
    for_each_used_run(region, page, [&](std::byte* start, std::byte* end) {
      for (; known != run && known->start < end; ++known) {
        if (start < known->start) wipe(start, known->start, region.protection);
        start = std::max(start, known->end);
        if (known->end > end) break;
      }
      if (start < end) wipe(start, end, region.protection);
    });
  }
}

}  // namespace dart::probe
