#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "engine/subject/subject.h"

namespace dart {

// Called on the worker's own thread, with its number.
using SubjectFactory = std::function<std::unique_ptr<Subject>(int worker)>;

// Threads that each have a subject of their own, and take tasks as they come free.
class Workers {
 public:
  using Task = std::function<void(Subject&, std::size_t index)>;

  Workers(int count, SubjectFactory factory);
  ~Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  [[nodiscard]] int count() const { return static_cast<int>(threads_.size()); }

  // Each subject is reset before its next task.
  void reset(Conditions conditions);
  [[nodiscard]] const Conditions& conditions() const { return conditions_; }

  // Returns when all are done. A task starts, and must leave, its subject with no step performed. The first
  // exception stops the rest, and is thrown again here.
  void run(std::size_t tasks, const Task& task);

  [[nodiscard]] const Provenance& provenance() const { return provenance_; }

 private:
  void work(int worker);

  SubjectFactory factory_;
  std::mutex mutex_;
  std::condition_variable changed_;
  Conditions conditions_;
  int resets_ = 0;
  const Task* task_ = nullptr;
  std::size_t tasks_ = 0;
  std::size_t next_ = 0;
  std::size_t busy_ = 0;
  bool closing_ = false;
  std::exception_ptr failure_;
  Provenance provenance_;
  std::vector<std::jthread> threads_;
};

}  // namespace dart
