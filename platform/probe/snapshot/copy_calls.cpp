// Calls with which a copy would harm its original, or be stopped by it.
#include <pthread.h>
#include <sys/socket.h>

#include "platform/probe/idle/connections.h"
#include "platform/probe/interpose.h"

INTERPOSED int shutdown(int descriptor, int how) noexcept {
  return dart::probe::is_display_connection(descriptor) ? 0 : REAL(shutdown)(descriptor, how);
}

// The kernel looks up the owner of a priority-inheritance mutex by the thread id in it, and a restored thread
// writes the id that it had before the snapshot. Priorities have no effect on a test.
INTERPOSED int pthread_mutexattr_setprotocol(pthread_mutexattr_t* attributes, int protocol) noexcept {
  return REAL(pthread_mutexattr_setprotocol)(attributes,
                                             protocol == PTHREAD_PRIO_INHERIT ? PTHREAD_PRIO_NONE : protocol);
}
