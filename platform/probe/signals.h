#pragma once

#include <csignal>

#include "platform/probe/protocol.h"

// The signals that the probe keeps for itself. No thread can block them.
namespace dart::probe {

inline int park_signal() { return SIGRTMAX - protocol::park_signal_offset; }
inline int wake_signal() { return SIGRTMAX - protocol::wake_signal_offset; }
inline int stack_signal() { return SIGRTMAX - protocol::stack_signal_offset; }

// A handler of ours notes its run, so that the EINTR which it causes can be kept from the application.
void note_own_interruption();
bool take_own_interruption();

}  // namespace dart::probe
