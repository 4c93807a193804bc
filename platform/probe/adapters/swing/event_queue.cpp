#include "platform/probe/adapters/swing/event_queue.h"

#include <semaphore.h>

#include <atomic>
#include <deque>
#include <mutex>

#include "platform/probe/adapters/swing/java.h"
#include "platform/probe/adapters/swing/native_object.h"

namespace dart::probe::swing {
namespace {

constinit std::mutex jobs_mutex;
auto& jobs = *new std::deque<std::function<void()>>;
constinit std::atomic<jobject> last_thread = nullptr;

void run_next_job(JNIEnv* jni, jobject /*self*/) {
  jobject thread = java::call_static<"java/lang/Thread.currentThread()Ljava/lang/Thread;">();
  if (!java::is_same(thread, last_thread)) last_thread = jni->NewGlobalRef(thread);
  std::unique_lock lock(jobs_mutex);
  const std::function<void()> job = std::move(jobs.front());
  jobs.pop_front();
  lock.unlock();
  job();
}

}  // namespace

void run_later(std::function<void()> job) {
  static auto* const runnable =
      java::native_object("java/lang/Runnable", "run", "()V", reinterpret_cast<void*>(run_next_job));
  {
    const std::scoped_lock lock(jobs_mutex);
    jobs.push_back(std::move(job));
  }
  java::call_static<"java/awt/EventQueue.invokeLater(Ljava/lang/Runnable;)V">(runnable);
}

void run_now(const std::function<void()>& job) {
  sem_t done;
  sem_init(&done, 0, 0);
  run_later([&] {
    job();
    sem_post(&done);
  });
  while (sem_wait(&done) != 0) {
  }
}

jobject event_thread() { return last_thread; }

}  // namespace dart::probe::swing
