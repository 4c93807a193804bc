#include "engine/executor/workers.h"

#include <utility>

namespace dart {

Workers::Workers(int count, SubjectFactory factory) : factory_(std::move(factory)) {
  for (int worker = 0; worker < count; ++worker) threads_.emplace_back([this, worker] { work(worker); });
}

Workers::~Workers() {
  const std::scoped_lock lock(mutex_);
  closing_ = true;
  changed_.notify_all();
}

void Workers::reset(Conditions conditions) {
  const std::scoped_lock lock(mutex_);
  conditions_ = std::move(conditions);
  ++resets_;
}

void Workers::run(std::size_t tasks, const Task& task) {
  std::unique_lock lock(mutex_);
  task_ = &task;
  tasks_ = tasks;
  next_ = 0;
  changed_.notify_all();
  changed_.wait(lock, [&] { return next_ == tasks_ && busy_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Workers::work(int worker) {
  std::unique_ptr<Subject> subject;
  int resets_seen = -1;
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [&] { return closing_ || next_ < tasks_; });
    if (closing_) break;
    const std::size_t index = next_++;
    const bool needs_reset = std::exchange(resets_seen, resets_) != resets_;
    ++busy_;
    lock.unlock();
    std::exception_ptr failure;
    try {
      if (!subject) subject = factory_(worker);
      if (needs_reset) subject->reset(conditions_);
      (*task_)(*subject, index);
    } catch (...) {
      failure = std::current_exception();
      resets_seen = -1;
    }
    lock.lock();
    if (failure) {
      if (!failure_) failure_ = failure;
      next_ = tasks_;
    } else if (provenance_.empty()) {
      provenance_ = subject->provenance();
    }
    --busy_;
    changed_.notify_all();
  }
  lock.unlock();
}

}  // namespace dart
