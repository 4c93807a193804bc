#pragma once

// Chromium, and so Electron, is one application in several processes. Its first is started again with the
// switches that it needs under test.
namespace dart::probe {

// Whether this process is a renderer or another of its helpers.
bool is_chromium_helper();

// For a child that ended by `signal`. Chromium's crash reporter takes a helper's signals, so only the
// browser's `waitpid` shows them.
void record_helper_signal(int signal);

}  // namespace dart::probe
