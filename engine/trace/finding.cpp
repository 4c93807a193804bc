#include "engine/trace/finding.h"

#include <algorithm>

namespace dart {

const Frame* blamed_frame(const Fault& fault) {
  const auto has_name = [](const Frame& frame) { return !frame.function.empty(); };
  auto found = std::ranges::find_if(fault.stack, [&](const Frame& frame) {
    return frame.own && has_name(frame) && frame.function != "_start" && frame.function != "main";
  });
  if (found == fault.stack.end()) found = std::ranges::find_if(fault.stack, has_name);
  return found == fault.stack.end() ? nullptr : &*found;
}

}  // namespace dart
