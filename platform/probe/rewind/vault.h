#pragma once

#include <cstddef>
#include <span>

// The memory and the descriptor numbers in which earlier states of the process are kept. They alone are not
// rewound. A forked process finds its vault empty.
namespace dart::probe::vault {

// Descriptors from here up are the vault's.
inline constexpr int first_descriptor = 600;

// False if there is no room for one.
bool open();

[[nodiscard]] bool contains(const void* address);

// Zeroed at first, and never handed out again.
std::span<std::byte> fixed_part();

// The rest is a stack. Null if it is full.
void* push_bytes(std::size_t size, std::size_t alignment);
void* top();
void pop_to(void* earlier_top);

template <typename T>
T* push(std::size_t count = 1) {
  return static_cast<T*>(push_bytes(count * sizeof(T), alignof(T)));
}

// Files of /proc/self, kept open.
int statm_file();
int pagemap_file();

// Counts calls of munmap, after which a mapping of the same size may be another one.
void note_unmapping();
std::size_t unmappings();

}  // namespace dart::probe::vault
