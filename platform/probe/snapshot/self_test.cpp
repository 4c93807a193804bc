#include "platform/probe/snapshot/self_test.h"

#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

#include <cstdlib>

#include "platform/probe/rewind/marks.h"

namespace dart::probe {
namespace {

struct ThreadHandshake {
  sem_t started;
  sem_t released;
};

void* wait_for_release(void* argument) {
  auto* handshake = static_cast<ThreadHandshake*>(argument);
  sem_post(&handshake->started);
  TEMP_FAILURE_RETRY(sem_wait(&handshake->released));
  return nullptr;
}

bool test_restore_and_join() {
  ThreadHandshake handshake{};
  sem_init(&handshake.started, 0, 0);
  sem_init(&handshake.released, 0, 0);
  pthread_t thread{};
  if (pthread_create(&thread, nullptr, wait_for_release, &handshake) != 0) return false;
  TEMP_FAILURE_RETRY(sem_wait(&handshake.started));

  ParkedThreads threads;
  if (!threads.park().empty()) return false;
  static constinit volatile bool is_modified = false;
  const Marking marking = make_mark(0, max_in_place_bytes);
  if (marking != Marking::rewound && !end_other_threads()) return false;
  if (marking == Marking::made) {
    is_modified = true;
    rewind_to(0);
  }
  threads.revive();
  sem_post(&handshake.released);
  return pthread_join(thread, nullptr) == 0 && !is_modified;
}

}  // namespace

void run_self_test(Snapshot& snapshot) {
  // Not zero, which is the status of a copy that cannot restore its memory.
  constexpr int passed = 100;
  const std::optional<int> status = snapshot.run_copy();
  if (!snapshot.obstacle().empty()) return;
  if (!status) _exit(test_restore_and_join() ? passed : EXIT_FAILURE);
  if (!WIFEXITED(*status) || WEXITSTATUS(*status) != passed) _exit(EXIT_FAILURE);
}

}  // namespace dart::probe
