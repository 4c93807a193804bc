#include "platform/probe/session/saving.h"

#include <sched.h>
#include <unistd.h>

#include "platform/probe/idle/children.h"
#include "platform/probe/idle/quiet.h"
#include "platform/probe/process.h"
#include "platform/probe/rewind/marks.h"
#include "platform/probe/session/messages.h"
#include "platform/probe/snapshot/image_loaders.h"
#include "platform/probe/snapshot/self_test.h"
#include "platform/probe/snapshot/snapshot.h"

namespace dart::probe {
namespace {

using protocol::Reply;
using protocol::Request;

constinit int last_marked = -1;

// dart-ci asks a process to leave until one says where it is. Then it puts the X server and the files back.
void await_restore(Snapshot& snapshot, int number) {
  for (;;) {
    wire::Reader request = receive();
    if (request.get<Request>() == Request::restore) return snapshot.restore(request.get<bool>());
    const int wanted = request.get<int>();
    if (wanted < number) leave_for(wanted);
    send(new_message(Reply::done).put(number));
  }
}

// Returns in each copy. False in the original, if forking fails.
bool fork_copies(Snapshot& snapshot, int number) {
  while (const std::optional<int> status = snapshot.run_copy()) {
    send(new_message(Reply::ended).put(*status));
    while (receive().get<Request>() != Request::acknowledge) {
    }
    await_restore(snapshot, number);
    if (!snapshot.obstacle().empty()) break;
  }
  return snapshot.obstacle().empty();
}

Marking mark(Snapshot& snapshot, int number) {
  const Marking marking = make_mark(number, max_in_place_bytes);
  if (marking != Marking::refused) last_marked = number;
  if (marking == Marking::rewound) {
    send(new_message(Reply::done).put(number));
    await_restore(snapshot, number);
  }
  return marking;
}

}  // namespace

void save_point(int number, bool with_self_test) {
  // Listing sets other threads to work, and one that was stopped in the middle might hold the allocator's
  // lock.
  while (has_event_thread() && !is_quiet()) sched_yield();
  stop_idle_image_loaders();
  std::string_view obstacle;
  {
    Snapshot snapshot(session_socket());
    if (with_self_test && snapshot.obstacle().empty()) run_self_test(snapshot);
    Marking marking = snapshot.obstacle().empty() && is_copy() ? mark(snapshot, number) : Marking::refused;
    const bool is_new_copy =
        snapshot.obstacle().empty() && marking == Marking::refused && fork_copies(snapshot, number);
    if (is_new_copy) {
      last_marked = -1;
      marking = mark(snapshot, number);
    }
    if (is_new_copy || marking == Marking::rewound) snapshot.revive();
    obstacle = snapshot.obstacle();
  }
  send(obstacle.empty() ? new_message(Reply::done).put(copy_depth())
                        : new_message(Reply::refused).put(obstacle));
}

void leave_for(int number) {
  if (last_marked < number || !has_mark(number) || !end_other_threads()) _exit(0);
  kill_children();
  reap_children();
  rewind_to(number);
}

bool can_rewind() { return last_marked >= 0 && is_gui_thread(); }

}  // namespace dart::probe
