// Tells dart-ci where the application was when it crashed, or when dart-ci gave up waiting for it.
#include "platform/probe/session/faults.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "platform/probe/channel.h"
#include "platform/probe/chromium.h"
#include "platform/probe/interpose.h"
#include "platform/probe/link.h"
#include "platform/probe/process.h"
#include "platform/probe/session/crash_signals.h"
#include "platform/probe/session/messages.h"
#include "platform/probe/session/stack_message.h"
#include "platform/probe/signals.h"
#include "platform/probe/wire.h"

namespace dart::probe {
namespace {

pthread_t first_thread;

void send_stack(int signal, const void* trampoline) {
  send_last_words(StackMessage().put(protocol::Reply::fault).put(signal).put_stack(trampoline).get_bytes());
}

// The events are handled on the first thread, even where another has become the GUI thread.
void on_stack_request(int signal) {
  if (pthread_self() == first_thread || !has_event_thread())
    return send_stack(0, __builtin_return_address(0));
  pthread_kill(first_thread, signal);
}

__attribute__((constructor)) void watch_for_faults() {
  prepare_stack_messages();
  // For the handlers to run on after a stack overflow.
  static std::array<char, 1 << 17> signal_stack;
  const stack_t stack{.ss_sp = signal_stack.data(), .ss_size = signal_stack.size()};
  sigaltstack(&stack, nullptr);
  handle_crash_signals();
  if (is_bystander()) return;

  struct sigaction action{};
  first_thread = pthread_self();
  action.sa_handler = on_stack_request;
  action.sa_flags = SA_ONSTACK;
  sigaction(stack_signal(), &action, nullptr);
}

}  // namespace

void report_crash(int signal, const void* trampoline) {
  if (is_chromium_helper()) return;
  // Before a window is shown, a process may be the application or one of its children.
  if (!is_application()) {
    StackMessage message;
    message.put(protocol::Reply::child_fault).put(signal).put_text(get_program_path());
    write_fault_file(message.put_stack(trampoline).get_bytes());
  }
  if (!is_bystander()) send_stack(signal, trampoline);
}

void end_as_crashed(int signal) {
  send_last_words(wire::Writer().put(protocol::Reply::fault).put(signal).bytes());
  raise_unhandled(signal);
}

void send_last_words(std::string_view message) {
  // Before a window is shown there is no session, and any process may turn out to be the application.
  wire::send_message(is_application() ? session_socket() : connect_to_link(protocol::probe_socket), message);
}

void write_fault_file(std::string_view message) {
  const int file = open(link_address(protocol::fault_file).sun_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                        S_IRUSR | S_IWUSR);
  if (file < 0) return;
  REAL(write)(file, message.data(), message.size());
  close(file);
}

}  // namespace dart::probe
