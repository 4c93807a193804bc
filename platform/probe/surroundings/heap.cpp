// What a program finds in memory that it has not written yet, or has freed already, depends on the layout of
// the heap, and so differs from run to run. Here such memory holds a fixed pattern wherever glibc would leave
// arbitrary data, so the mistake has the same result in every run. As a pointer, the pattern is invalid.
#include <link.h>
#include <malloc.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>
#include <utility>

#include "platform/probe/interpose.h"
#include "platform/probe/process.h"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): glibc's own names for them
extern "C" void* __libc_malloc(std::size_t size) noexcept;
extern "C" void __libc_free(void* block) noexcept;
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace {

// Doing this for large buffers would touch, and hold on to, much more memory.
constexpr std::size_t max_block_size = 1024;
constexpr int poison_byte = 0xbe;
constexpr std::uint64_t poison_word = 0xbebebebebebebebe;

constinit std::uintptr_t program_code = 0;
constinit std::size_t program_code_size = 0;
constinit thread_local bool is_main_thread = false;

auto get_next_free() { return REAL(free); }

// Another allocator, such as a sanitizer's, is left to itself. The first allocation asks this, and so looks
// `free` up in time: `dlsym` frees its last error, and would call itself for ever.
bool is_heap_of_glibc() { return get_next_free() == &__libc_free; }

__attribute__((constructor)) void find_program_code() {
  const auto find = [](dl_phdr_info* program, std::size_t /*size*/, void* /*unused*/) {
    for (const auto& segment : std::span(program->dlpi_phdr, program->dlpi_phnum)) {
      if (segment.p_type != PT_LOAD || (segment.p_flags & PF_X) == 0) continue;
      program_code = program->dlpi_addr + segment.p_vaddr;
      program_code_size = segment.p_memsz;
    }
    return 1;
  };
  dl_iterate_phdr(find, nullptr);
  is_main_thread = true;
}

// The blocks that the program's own code freed last on the main thread. Each keeps its contents until the
// allocation that glibc would satisfy with it, and is poisoned then. So a use after free has no effect where
// it has none outside dart-ci.
class Quarantine {
 public:
  // An allocator that goes by glibc's names, as tcmalloc does, may have smaller blocks.
  static bool accepts(std::size_t size) { return size >= sizeof(Header) && size <= max_block_size; }

  static bool contains(const void* block, std::size_t size) {
    return accepts(size) && static_cast<const Header*>(block)->mark == compute_mark(block);
  }

  // The program is ended only where glibc would end it. Otherwise nobody could reproduce the crash.
  static void report_double_free(const void* block) {
    const bool is_fatal = !static_cast<const Header*>(block)->is_reused;
    std::fputs(is_fatal ? "free(): double free detected\n"
                        : "Heap-CRITICAL **: a block was freed twice, and Valgrind can show where\n",
               stderr);
    if (is_fatal) std::abort();
  }

  void add(void* block, std::size_t size) {
    *static_cast<Header*>(block) = {poison_word, compute_mark(block), false};
    Entry& entry = entries_[++added_count_ % entries_.size()];
    void* const oldest = entry.block;
    entry = {block, std::exchange(newest_[size / size_step], added_count_)};
    if (oldest == nullptr) return;
    static_cast<Header*>(oldest)->mark = 0;
    __libc_free(oldest);
  }

  // glibc returns the block of a size that was freed last.
  void simulate_reuse(std::size_t size) {
    std::size_t& newest = newest_[size / size_step];
    if (newest == 0 || added_count_ - newest >= entries_.size()) return;
    const Entry& entry = entries_[newest % entries_.size()];
    newest = entry.previous;
    auto* const header = static_cast<Header*>(entry.block);
    header->is_reused = true;
    std::memset(static_cast<void*>(header + 1), poison_byte, malloc_usable_size(header) - sizeof(Header));
  }

 private:
  static constexpr std::size_t size_step = 16;

  // glibc too overwrites this much of a block that is freed.
  struct Header {
    std::uint64_t poison;
    std::uint64_t mark : 63;
    bool is_reused : 1;
  };

  struct Entry {
    void* block;
    std::size_t previous;  // the number of the block of this size that was freed before
  };

  static std::uint64_t compute_mark(const void* block) {
    return (reinterpret_cast<std::uintptr_t>(block) ^ 0x3e5d4a32d192ed03) & (UINT64_MAX >> 1);
  }

  std::array<Entry, 4096> entries_{};
  std::array<std::size_t, max_block_size / size_step + 1> newest_{};  // by size
  std::size_t added_count_ = 0;
};

constinit Quarantine quarantine;

void* poison_from(std::size_t start, void* block) {
  const std::size_t size = malloc_usable_size(block);
  if (size <= start) return block;
  if (is_main_thread && size <= max_block_size) quarantine.simulate_reuse(size);
  const std::span words(reinterpret_cast<std::uint64_t*>(static_cast<char*>(block) + start),
                        std::min(size - start, max_block_size) / sizeof poison_word);
  if (dart::probe::is_application()) {
    std::memset(words.data(), poison_byte, words.size_bytes());
  } else {
    // Until the first window much of the heap is still zero, on every machine, and programs rely on that.
    for (std::uint64_t& word : words) word = word == 0 ? 0 : poison_word;
  }
  return block;
}

}  // namespace

INTERPOSED void* malloc(std::size_t size) noexcept {
  return is_heap_of_glibc() ? poison_from(0, __libc_malloc(size)) : REAL(malloc)(size);
}

INTERPOSED void* realloc(void* block, std::size_t size) noexcept {
  if (!is_heap_of_glibc()) return REAL(realloc)(block, size);
  const std::size_t old_size = malloc_usable_size(block);
  if (!Quarantine::contains(block, old_size)) return poison_from(old_size, REAL(realloc)(block, size));
  Quarantine::report_double_free(block);
  void* copy = malloc(size);
  return copy == nullptr ? nullptr : std::memcpy(copy, block, std::min(old_size, size));
}

// `g_free` and `operator delete` jump here, so their callers are this function's.
INTERPOSED void free(void* block) noexcept {
  if (!is_heap_of_glibc()) return get_next_free()(block);
  const std::size_t size = malloc_usable_size(block);
  if (Quarantine::contains(block, size)) return Quarantine::report_double_free(block);
  const bool is_by_program =
      reinterpret_cast<std::uintptr_t>(__builtin_return_address(0)) - program_code < program_code_size;
  if (is_by_program && is_main_thread && Quarantine::accepts(size)) return quarantine.add(block, size);
  __libc_free(block);
}
