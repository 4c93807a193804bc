#include "engine/model/execution/placeholders.h"

namespace dart::model {

std::string fill(std::string_view text, const Values& values) {
  std::string filled;
  for (std::size_t open = 0; (open = text.find("${")) != std::string_view::npos;) {
    const std::size_t close = text.find('}', open);
    const auto value = close == std::string_view::npos
                           ? values.end()
                           : values.find(std::string(text.substr(open + 2, close - open - 2)));
    if (value == values.end()) {
      filled += text.substr(0, open + 2);
      text.remove_prefix(open + 2);
    } else {
      filled.append(text.substr(0, open)).append(value->second);
      text.remove_prefix(close + 1);
    }
  }
  return filled.append(text);
}

}  // namespace dart::model
