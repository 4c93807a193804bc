#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace dart::probe {

// The contents of the application's shared, writable mappings, which forking does not copy.
class SharedMemory {
 public:
  // Returns why they cannot be saved, or nothing.
  std::string_view save();
  void restore() const;

 private:
  // The lengths of the board's lists.
  std::uint32_t segment_count_ = 0;
  std::uint32_t file_version_count_ = 0;
  std::vector<std::pair<char*, std::string>> saved_;
};

// Maps the named files again, since one that was deleted and put back is another file.
void remap_shared_file(int old_descriptor, int new_descriptor);

}  // namespace dart::probe
