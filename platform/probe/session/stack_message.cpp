#include "platform/probe/session/stack_message.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <ranges>
#include <span>

namespace dart::probe {
namespace {

constexpr std::size_t max_frames = 64;
constinit std::array<char, 4096> program_path{};

// A handler's own frames come first, and may be many.
using FrameBuffer = std::array<void*, 3 * max_frames>;

std::span<void*> capture_frames(FrameBuffer& buffer) {
  return std::span(buffer).first(backtrace(buffer.data(), buffer.size()));
}

}  // namespace

void prepare_stack_messages() {
  [[maybe_unused]] const ssize_t size =
      readlink("/proc/self/exe", program_path.data(), program_path.size() - 1);
  FrameBuffer unused;
  capture_frames(unused);
}

std::string_view get_program_path() { return program_path.data(); }

bool is_on_stack(const void* return_address) {
  FrameBuffer buffer;
  return std::ranges::contains(capture_frames(buffer), return_address);
}

StackMessage& StackMessage::put_text(std::string_view text) {
  put(static_cast<std::uint32_t>(text.size()));
  append(text.data(), text.size());
  return *this;
}

StackMessage& StackMessage::put_stack(const void* trampoline) {
  FrameBuffer buffer;
  std::span<void*> frames = capture_frames(buffer);
  // A handler may raise its signal again, so the outermost one is where the fault occurred.
  const auto outermost = std::ranges::find_last(frames, trampoline);
  if (!outermost.empty()) frames = frames.last(outermost.size() - 1);
  for (void* const& address : frames | std::views::take(max_frames)) {
    Dl_info symbol{};
    link_map* module = nullptr;
    if (dladdr1(address, &symbol, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP) == 0) continue;
    const std::string_view name = *module->l_name == '\0' ? get_program_path() : module->l_name;
    if (name.ends_with("/probe.so")) continue;
    const bool is_return_address = outermost.empty() || &address != frames.data();
    const std::uint64_t offset =
        reinterpret_cast<std::uintptr_t>(address) - module->l_addr - (is_return_address ? 1 : 0);
    if (size_ + name.size() + 2 * sizeof offset > bytes_.size()) break;
    put_text(name).put(offset);
  }
  return *this;
}

}  // namespace dart::probe
