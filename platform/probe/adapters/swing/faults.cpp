#include "platform/probe/adapters/swing/faults.h"

#include <semaphore.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "platform/probe/adapters/swing/event_queue.h"
#include "platform/probe/adapters/swing/java.h"
#include "platform/probe/adapters/swing/native_object.h"
#include "platform/probe/signals.h"
#include "platform/probe/wire.h"

namespace dart::probe::swing {
namespace {

using namespace java;

constexpr int most_frames = 64;
constexpr int most_causes = 16;

void (*send_message)(std::string_view) = nullptr;
sem_t stack_wanted;

// The JVM numbers the classes of lambdas, and adds their addresses.
bool is_generated(std::string_view class_name) {
  return class_name.find("$$Lambda") != std::string_view::npos;
}

void send_stack(std::string_view exception, jobject stack) {
  wire::Writer message;
  message.put(protocol::Reply::managed_fault).put(exception);
  int count = 0;
  for (jobject frame : elements_of(stack)) {
    const std::string owner = text<"java/lang/StackTraceElement.getClassName()Ljava/lang/String;">(frame);
    if (is_generated(owner) || ++count > most_frames) continue;
    const std::string module = text<"java/lang/StackTraceElement.getModuleName()Ljava/lang/String;">(frame);
    message.put(owner + '.' + text<"java/lang/StackTraceElement.getMethodName()Ljava/lang/String;">(frame))
        .put(module)
        .put(text<"java/lang/StackTraceElement.getFileName()Ljava/lang/String;">(frame))
        .put(std::max(call<"java/lang/StackTraceElement.getLineNumber()I">(frame), 0))
        .put(!module.starts_with("java.") && !module.starts_with("jdk."));
  }
  send_message(message.bytes());
}

void on_uncaught(JNIEnv* /*jni*/, jobject /*self*/, jobject /*thread*/, jobject thrown) {
  if (is_a<"java/lang/ThreadDeath">(thrown)) return;
  call<"java/lang/Throwable.printStackTrace()V">(thrown);
  // The first cause is where the fault lies. What wraps it may be the same for many.
  for (int depth = 0; depth < most_causes; ++depth) {
    if (jobject cause = call<"java/lang/Throwable.getCause()Ljava/lang/Throwable;">(thrown)) thrown = cause;
  }
  send_stack(text<"java/lang/Class.getName()Ljava/lang/String;">(class_of(thrown)),
             call<"java/lang/Throwable.getStackTrace()[Ljava/lang/StackTraceElement;">(thrown));
  kill(getpid(), SIGKILL);
}

// A signal handler cannot call Java.
void send_stack_when_wanted() {
  while (sem_wait(&stack_wanted) != 0) {
  }
  send_stack({}, call<"java/lang/Thread.getStackTrace()[Ljava/lang/StackTraceElement;">(event_thread()));
}

}  // namespace

void watch_for_faults(void (*send)(std::string_view message)) {
  send_message = send;
  catch_uncaught_exceptions();
  sem_init(&stack_wanted, 0, 0);
  std::thread(send_stack_when_wanted).detach();
  signal(stack_signal(), [](int) { sem_post(&stack_wanted); });
}

void catch_uncaught_exceptions() {
  static auto* const handler =
      native_object("java/lang/Thread$UncaughtExceptionHandler", "uncaughtException",
                    "(Ljava/lang/Thread;Ljava/lang/Throwable;)V", reinterpret_cast<void*>(on_uncaught));
  call_static<
      "java/lang/Thread.setDefaultUncaughtExceptionHandler(Ljava/lang/Thread$UncaughtExceptionHandler;)V">(
      handler);
}

}  // namespace dart::probe::swing
