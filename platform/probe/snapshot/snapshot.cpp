#include "platform/probe/snapshot/snapshot.h"

#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

#include "platform/probe/idle/children.h"
#include "platform/probe/idle/quiet.h"
#include "platform/probe/idle/threads.h"
#include "platform/probe/interpose.h"
#include "platform/probe/process.h"

namespace dart::probe {
namespace {

constinit int originals = 0;

}  // namespace

Snapshot::Snapshot(int session_socket) {
  if (has_living_children()) obstacle_ = "a child process is running";
  if (obstacle_.empty() && has_endless_thread()) obstacle_ = "a thread never rests";
  if (obstacle_.empty()) obstacle_ = memory_.save();
  if (obstacle_.empty()) obstacle_ = threads_.park();
  forget_threads();
  if (obstacle_.empty()) obstacle_ = descriptors_.save(session_socket);
}

std::optional<int> Snapshot::run_copy() {
  // The raw call keeps the C library, and the application's fork handlers, from noticing: they would write
  // the other threads off. With no exit signal, the application hears nothing of the copy's end either.
  const auto copy = static_cast<pid_t>(syscall(SYS_clone, 0, 0, 0, 0, 0));
  if (copy < 0) obstacle_ = "the system refused to fork it";
  if (copy == 0) {
    ++originals;
    adopt_orphans();
  }
  if (copy <= 0) return std::nullopt;
  int status = 0;
  while (REAL(waitpid)(copy, &status, __WALL) < 0 && errno == EINTR) {
  }
  kill_children();
  return status;
}

void Snapshot::restore(bool files_were_put_back) {
  memory_.restore();
  if (!descriptors_.restore(files_were_put_back)) obstacle_ = "an open file could not be restored";
}

void Snapshot::revive() {
  descriptors_.make_private();
  threads_.revive();
}

bool is_copy() { return originals > 0 && is_application(); }

int copy_depth() { return originals; }

}  // namespace dart::probe
