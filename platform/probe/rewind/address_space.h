#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace dart::probe {

// A line of /proc/self/maps.
struct Region {
  enum class Kind : std::uint8_t { anonymous, stack, file, shared, kernel };

  std::byte* start;
  std::byte* end;
  std::uint64_t inode;
  std::uint64_t offset;
  int protection;
  Kind kind;
};

// What the process has mapped where. It lives in the vault.
class AddressSpace {
 public:
  // `earlier` spares reading the map again if nothing has changed since. False if the vault is full.
  bool save(const AddressSpace* earlier);

  // Unmaps what is new, and maps again what has gone, without its contents. False if a file's mapping has
  // gone. From here until the contents are back, nothing may use the heap or the dynamic linker.
  bool restore();

  [[nodiscard]] std::span<const Region> regions() const { return regions_; }

 private:
  // Cheap to take, and different if the map is.
  using Fingerprint = std::array<std::size_t, 4>;
  static Fingerprint fingerprint();

  std::span<const Region> regions_;
  Fingerprint fingerprint_;
};

}  // namespace dart::probe
