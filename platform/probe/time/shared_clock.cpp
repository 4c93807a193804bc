#include "platform/probe/time/shared_clock.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <climits>
#include <thread>

#include "platform/probe/idle/quiet.h"
#include "platform/probe/link.h"
#include "platform/probe/process.h"
#include "platform/probe/time/sleepers.h"

namespace dart::probe {
namespace {

constexpr Nanoseconds tick = std::chrono::milliseconds(50);

void follow() {
  become_gui_thread();
  const InProbe in_probe;
  for (protocol::SharedClock& clock = board().clock;;) {
    const int moves = clock.moves;
    pass_time_until(Nanoseconds(clock.nanoseconds));
    syscall(SYS_futex, &clock.moves, FUTEX_WAIT, moves, nullptr);
  }
}

}  // namespace

void follow_shared_clock() {
  move_clock_to(Nanoseconds(board().clock.nanoseconds));
  std::thread(follow).detach();
  while (!InProbe::is_active()) std::this_thread::yield();
}

void share_time() {
  if (!board().signs.chromium) return;
  protocol::SharedClock& clock = board().clock;
  clock.nanoseconds = now().count();
  ++clock.moves;
  syscall(SYS_futex, &clock.moves, FUTEX_WAKE, INT_MAX, nullptr);
}

Nanoseconds next_shared_tick() { return board().signs.chromium ? now() + tick : never; }

}  // namespace dart::probe
