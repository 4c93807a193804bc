#include "platform/probe/snapshot/shared_memory.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <cstring>
#include <span>

#include <sys/shm.h>
#include "platform/probe/interpose.h"
#include "platform/probe/link.h"
#include "platform/probe/rewind/vault.h"

namespace dart::probe {
namespace {

constexpr std::size_t most_bytes = 8 << 20;

struct Mapping {
  std::atomic<char*> address;
  std::size_t size = 0;
  off_t offset = 0;
  ino_t inode = 0;
  std::size_t backed = 0;  // reading past the end of the file would raise SIGBUS
};

constinit std::array<Mapping, 64> mappings;
constinit std::atomic<bool> any_mapped = false;
constinit std::atomic<bool> overflowed = false;

void* note_mapping(void* address, std::size_t size, int protection, int flags, int descriptor, off_t offset) {
  if (address == MAP_FAILED || (flags & MAP_SHARED) == 0 || (protection & PROT_WRITE) == 0) return address;
  auto* const free = std::ranges::find_if(mappings, [&](Mapping& mapping) {
    char* none = nullptr;
    return mapping.address.compare_exchange_strong(none, static_cast<char*>(address));
  });
  any_mapped = true;
  if (free == mappings.end()) {
    overflowed = true;
    return address;
  }
  struct stat file{};
  const bool is_file = descriptor >= 0 && REAL(fstat)(descriptor, &file) == 0 && S_ISREG(file.st_mode);
  free->size = size;
  free->offset = offset;
  free->inode = file.st_ino;
  free->backed = is_file ? std::clamp<off_t>(file.st_size - offset, 0, static_cast<off_t>(size)) : size;
  return address;
}

void forget_mapping(const void* address) {
  for (Mapping& mapping : std::span(mappings).first(any_mapped ? mappings.size() : 0)) {
    if (mapping.address == address) mapping.address = nullptr;
  }
  vault::note_unmapping();
}

bool is_in_cache_folder(int descriptor) {
  std::array<char, 32> link{};
  std::array<char, 512> path{};
  std::snprintf(link.data(), link.size(), "/proc/self/fd/%d", descriptor);
  return readlink(link.data(), path.data(), path.size() - 1) > 0 &&
         std::strstr(path.data(), "/home/.cache/") != nullptr &&
         std::strstr(path.data(), "/dart-ci-") != nullptr;
}

// A large cache, such as KDE's of icons, is there to be shared with other applications, and none is running.
// As private memory, only the pages that are in use have to be saved.
void* map_as_private(std::size_t size, int descriptor, off_t offset) {
  auto* memory = static_cast<char*>(
      REAL(mmap)(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  std::array<char, 4096> page;
  for (std::size_t at = 0; memory != MAP_FAILED && at < size; at += page.size()) {
    const ssize_t count =
        std::max<ssize_t>(pread(descriptor, page.data(), page.size(), offset + static_cast<off_t>(at)), 0);
    if (std::any_of(page.begin(), page.begin() + count, [](char byte) { return byte != 0; }))
      std::copy_n(page.begin(), count, memory + at);
  }
  return memory;
}

}  // namespace

std::string_view SharedMemory::save() {
  segment_count_ = board().segment_count;
  file_version_count_ = board().file_version_count;
  std::size_t total = 0;
  for (const Mapping& mapping : std::span(mappings).first(any_mapped ? mappings.size() : 0)) {
    if (mapping.address == nullptr) continue;
    total += mapping.size;
    if (overflowed || total > most_bytes || mapping.backed == 0)
      return "it has shared memory that cannot be saved";
    saved_.emplace_back(mapping.address, std::string(mapping.address, mapping.backed));
  }
  return {};
}

void SharedMemory::restore() const {
  board().file_version_count = file_version_count_;
  for (protocol::Board& run = board(); run.segment_count > segment_count_;) {
    if (const std::uint32_t index = --run.segment_count; index < run.segment_ids.size())
      shmctl(run.segment_ids[index], IPC_RMID, nullptr);
  }
  for (const auto& [address, bytes] : saved_) {
    if (std::memcmp(address, bytes.data(), bytes.size()) != 0) std::ranges::copy(bytes, address);
  }
}

void remap_shared_file(int old_descriptor, int new_descriptor) {
  struct stat old_file{};
  struct stat new_file{};
  REAL(fstat)(old_descriptor, &old_file);
  REAL(fstat)(new_descriptor, &new_file);
  for (Mapping& mapping : mappings) {
    if (mapping.address == nullptr || mapping.inode != old_file.st_ino) continue;
    REAL(mmap)(mapping.address, mapping.size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, new_descriptor,
               mapping.offset);
    mapping.inode = new_file.st_ino;
  }
}

INTERPOSED void* mmap(void* address, size_t size, int protection, int flags, int descriptor,
                      off_t offset) noexcept {
  const bool is_large_and_shared = size > most_bytes / 8 && address == nullptr && (flags & MAP_SHARED) != 0 &&
                                   (protection & PROT_WRITE) != 0;
  if (is_large_and_shared && is_in_cache_folder(descriptor)) return map_as_private(size, descriptor, offset);
  return note_mapping(REAL(mmap)(address, size, protection, flags, descriptor, offset), size, protection,
                      flags, descriptor, offset);
}

INTERPOSED void* mmap64(void* address, size_t size, int protection, int flags, int descriptor,
                        off64_t offset) noexcept {
  return mmap(address, size, protection, flags, descriptor, offset);
}

// QSharedMemory uses System V segments.
INTERPOSED int shmget(key_t key, size_t size, int flags) noexcept {
  const int saved_errno = errno;
  const bool is_new = key == IPC_PRIVATE || REAL(shmget)(key, 0, 0) < 0;
  errno = saved_errno;
  const int id = REAL(shmget)(key, size, flags);
  if (id < 0 || !is_new) return id;
  dart::protocol::Board& run = board();
  if (const std::uint32_t index = run.segment_count++; index < run.segment_ids.size())
    run.segment_ids[index] = id;
  return id;
}

INTERPOSED void* shmat(int id, const void* address, int flags) noexcept {
  void* const attached = REAL(shmat)(id, address, flags);
  shmid_ds segment{};
  if (attached == MAP_FAILED || shmctl(id, IPC_STAT, &segment) != 0) return attached;
  return note_mapping(attached, segment.shm_segsz, (flags & SHM_RDONLY) != 0 ? PROT_READ : PROT_WRITE,
                      MAP_SHARED, -1, 0);
}

INTERPOSED int shmdt(const void* address) noexcept {
  forget_mapping(address);
  return REAL(shmdt)(address);
}

INTERPOSED int munmap(void* address, size_t size) noexcept {
  forget_mapping(address);
  return REAL(munmap)(address, size);
}

}  // namespace dart::probe
