#pragma once

namespace dart::probe {

// Makes an inotify descriptor watch again just what this process asked it to, with no event waiting.
void restore_watches(int watcher);

}  // namespace dart::probe
