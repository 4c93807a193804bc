#include "platform/probe/rewind/vault.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <atomic>

#include "platform/probe/interpose.h"
#include "platform/probe/proc_files.h"

namespace dart::probe::vault {
namespace {

// Only what is used takes memory.
constexpr std::size_t capacity = std::size_t{2} << 30;

struct Head {
  std::array<std::byte, 1 << 17> fixed;
  std::size_t used;
  std::atomic<std::size_t> unmappings;
};

// Set before the first state is kept, so it is the same in all of them.
constinit Head* head = nullptr;

std::byte* base() { return reinterpret_cast<std::byte*>(head); }

void keep_open(const char* file, int descriptor) {
  const int opened = open_proc_file(file);
  dup3(opened, descriptor, O_CLOEXEC);
  close(opened);
}

}  // namespace

bool open() {
  if (head == nullptr) {
    void* memory = REAL(mmap)(nullptr, capacity, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED || madvise(memory, capacity, MADV_WIPEONFORK) != 0) return false;
    // Comparing memory is quicker with fewer pages to look up.
    madvise(memory, capacity, MADV_HUGEPAGE);
    head = static_cast<Head*>(memory);
  }
  if (head->used == 0) {
    head->used = sizeof *head;
    closefrom(first_descriptor);
    keep_open("/proc/self/statm", statm_file());
    keep_open("/proc/self/pagemap", pagemap_file());
  }
  return true;
}

bool contains(const void* address) { return address >= base() && address < base() + capacity; }

std::span<std::byte> fixed_part() { return head->fixed; }

void* push_bytes(std::size_t size, std::size_t alignment) {
  const std::size_t start = (head->used + alignment - 1) / alignment * alignment;
  if (size > capacity - start) return nullptr;
  head->used = start + size;
  return base() + start;
}

void* top() { return base() + head->used; }

void pop_to(void* earlier_top) { head->used = static_cast<std::byte*>(earlier_top) - base(); }

int statm_file() { return first_descriptor; }

int pagemap_file() { return first_descriptor + 1; }

void note_unmapping() {
  if (head != nullptr) ++head->unmappings;
}

std::size_t unmappings() { return head->unmappings; }

}  // namespace dart::probe::vault
