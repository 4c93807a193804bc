#include "platform/probe/rewind/address_space.h"

#include <sys/mman.h>
#include <sys/syscall.h>

#include <algorithm>

#include "platform/probe/interpose.h"
#include "platform/probe/proc_files.h"
#include "platform/probe/rewind/vault.h"

namespace dart::probe {
namespace {

using Kind = Region::Kind;

constexpr std::size_t longest_map = 4 << 20;
constexpr std::size_t most_regions = 16'384;

// Takes the next field off the line.
std::uint64_t take_number(std::string_view& line, int base) {
  std::uint64_t number = 0;
  const char* end = std::from_chars(line.data(), line.data() + line.size(), number, base).ptr;
  line.remove_prefix(std::min<std::size_t>(end - line.data() + 1, line.size()));
  return number;
}

// "start-end rwxp offset major:minor inode path"
Region parse_region(std::string_view line) {
  Region region{};
  region.start = reinterpret_cast<std::byte*>(take_number(line, 16));  // NOLINT(performance-no-int-to-ptr)
  region.end = reinterpret_cast<std::byte*>(take_number(line, 16));    // NOLINT(performance-no-int-to-ptr)
  region.protection =
      (line[0] == 'r' ? PROT_READ : 0) | (line[1] == 'w' ? PROT_WRITE : 0) | (line[2] == 'x' ? PROT_EXEC : 0);
  const bool is_shared = line[3] == 's';
  line.remove_prefix(5);
  region.offset = take_number(line, 16);
  line.remove_prefix(line.find(' ') + 1);
  region.inode = take_number(line, 10);
  line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
  // QML's heap and compiled code map empty files, only so that they have a name.
  if (line.starts_with("/memfd:") && line.find(":QtQml") != std::string_view::npos) region.inode = 0;
  region.kind = is_shared                                       ? Kind::shared
                : region.inode != 0                             ? Kind::file
                : line == "[stack]"                             ? Kind::stack
                : line.starts_with("[v") || line == "[uprobes]" ? Kind::kernel
                                                                : Kind::anonymous;
  return region;
}

// Leaves them on top of the vault. Empty if it is full.
std::span<const Region> read_regions() {
  auto* const regions = vault::push<Region>(most_regions);
  char* const text = vault::push<char>(longest_map);
  if (text == nullptr) return {};
  const int file = open_proc_file("/proc/self/maps");
  std::size_t size = 0;
  for (ssize_t more = 0; (more = read(file, text + size, longest_map - size)) > 0;) size += more;
  close(file);
  std::size_t count = 0;
  for (std::string_view rest(text, size); !rest.empty(); rest.remove_prefix(rest.find('\n') + 1)) {
    if (count == most_regions || size == longest_map) return {};
    regions[count] = parse_region(rest.substr(0, rest.find('\n')));
    if (!vault::contains(regions[count].start) && regions[count].kind != Kind::kernel) ++count;
  }
  vault::pop_to(regions + count);
  return {regions, count};
}

bool has_same_backing(const Region& left, const Region& right) {
  const bool is_file = left.kind == Kind::file || left.kind == Kind::shared;
  return left.kind == right.kind && left.inode == right.inode &&
         (!is_file || left.start - left.offset == right.start - right.offset);
}

class Restorer {
 public:
  // Goes through both maps by address, a stretch at a time over which neither changes.
  [[nodiscard]] bool run(std::span<const Region> saved, std::span<const Region> present) const {
    for (std::byte* at = nullptr;;) {
      while (!saved.empty() && saved.front().end <= at) saved = saved.subspan(1);
      while (!present.empty() && present.front().end <= at) present = present.subspan(1);
      if (saved.empty() && present.empty()) return true;
      const Region* was = !saved.empty() && saved.front().start <= at ? saved.data() : nullptr;
      const Region* is = !present.empty() && present.front().start <= at ? present.data() : nullptr;
      const auto next_edge = [&](std::span<const Region> map) {
        return map.front().start <= at ? map.front().end : map.front().start;
      };
      std::byte* const end = saved.empty()     ? next_edge(present)
                             : present.empty() ? next_edge(saved)
                                               : std::min(next_edge(saved), next_edge(present));
      if (!mend(at, end - at, was, is)) return false;
      at = end;
    }
  }

 private:
  bool mend(std::byte* start, std::size_t size, const Region* was, const Region* is) const {
    if (was == nullptr)
      return is == nullptr || is->kind == Kind::stack || call_(SYS_munmap, start, size) == 0;
    if (is != nullptr && has_same_backing(*was, *is)) {
      if (was->protection == is->protection) return true;
      // A reserve that was taken into use has to be empty again.
      if (was->protection == PROT_NONE && was->kind == Kind::anonymous)
        call_(SYS_madvise, start, size, MADV_DONTNEED);
      return call_(SYS_mprotect, start, size, was->protection) == 0;
    }
    return was->kind == Kind::anonymous &&
           call_(SYS_mmap, start, size, was->protection,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED | MAP_NORESERVE, -1, 0) != -1;
  }

  decltype(&syscall) call_ = REAL(syscall);
};

}  // namespace

AddressSpace::Fingerprint AddressSpace::fingerprint() {
  std::array<char, 128> buffer;
  // "size resident shared text 0 data 0", in pages.
  std::string_view fields = read_start(vault::statm_file(), buffer);
  const std::size_t size = take_number(fields, 10);
  for (int skipped = 0; skipped < 4; ++skipped) take_number(fields, 10);
  return {static_cast<std::size_t>(REAL(syscall)(SYS_brk, 0)), size, take_number(fields, 10),
          vault::unmappings()};
}

bool AddressSpace::save(const AddressSpace* earlier) {
  fingerprint_ = fingerprint();
  regions_ = earlier != nullptr && earlier->fingerprint_ == fingerprint_ ? earlier->regions_ : read_regions();
  return !regions_.empty();
}

bool AddressSpace::restore() {
  if (fingerprint() == fingerprint_) return true;
  const Restorer restorer;
  void* const top = vault::top();
  REAL(syscall)(SYS_brk, fingerprint_.front());
  const std::span<const Region> present = read_regions();
  const bool restored = !present.empty() && restorer.run(regions_, present);
  vault::pop_to(top);
  // The stack may have grown for good.
  fingerprint_ = fingerprint();
  return restored;
}

}  // namespace dart::probe
