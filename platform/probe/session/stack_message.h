#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace dart::probe {

// Writes what wire::Writer would, without the heap, which may be what is broken.
class StackMessage {
 public:
  template <typename T>
  StackMessage& put(const T& value) {
    append(&value, sizeof value);
    return *this;
  }
  StackMessage& put_text(std::string_view text);
  // The calling thread's frames: those below `trampoline` if it is in a signal handler that returns there.
  StackMessage& put_stack(const void* trampoline);

  [[nodiscard]] std::string_view get_bytes() const { return {bytes_.data(), size_}; }

 private:
  void append(const void* source, std::size_t size) {
    std::memcpy(&bytes_[size_], source, size);
    size_ += size;
  }

  std::array<char, 16384> bytes_;
  std::size_t size_ = 0;
};

// Loads the unwinder and reads the program's path, which a signal handler could not do.
void prepare_stack_messages();
std::string_view get_program_path();
bool is_on_stack(const void* return_address);

}  // namespace dart::probe
