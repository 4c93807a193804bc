#pragma once

#include <cstddef>
#include <vector>

class Stack {
 public:
  explicit Stack(std::size_t capacity) : capacity_(capacity) {}

  // False if it is full.
  bool push(int value) {
    if (values_.size() == capacity_) return false;
    values_.push_back(value);
    return true;
  }

  int pop() {
    const int value = top();
    values_.pop_back();
    return value;
  }

  void clear() { values_.clear(); }
  [[nodiscard]] int top() const { return values_.back(); }
  [[nodiscard]] std::size_t size() const { return values_.size(); }

 private:
  std::size_t capacity_;
  std::vector<int> values_;
};
