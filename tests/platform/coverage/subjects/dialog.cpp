#include <functional>
#include <string>
#include <vector>

#include "steps.h"

template <typename Number>
Number doubled(Number number) {
  return number + number;
}

static std::string ask() {
  std::string text = "answer: ";
  switch (run_dialog(3)) {
    case 0:
      text += std::to_string(doubled(1));
      break;
    case 1:
      text += std::to_string(doubled(1.5));
      end_test(1);
      text += "after the end";
      break;
    case 2:
      break;
    default:
      text += "no such answer";
  }
  return text;
}

int main() {
  std::vector<std::string> answers;
  const std::function<void()> handler = [&] { answers.push_back(ask()); };
  handler();
  if (answers.empty()) {
    return 1;
  }
  end_test(2);
  return 0;
}
