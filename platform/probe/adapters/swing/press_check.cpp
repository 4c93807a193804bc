#include "platform/probe/adapters/swing/press_check.h"

#include <atomic>

#include "platform/probe/adapters/swing/java.h"
#include "platform/probe/adapters/swing/native_object.h"

namespace dart::probe::swing {
namespace {

using namespace java;

// The values of AWTEvent.MOUSE_EVENT_MASK and MouseEvent.MOUSE_PRESSED.
constexpr jlong mouse_event_mask = 16;
constexpr int mouse_pressed = 501;

constinit jobject press_target = nullptr;
constinit std::atomic<bool> is_press_expected = false;
constinit std::atomic<bool> has_missed_press = false;

bool contains_component(jobject outer, jobject inner) {
  return is_same(outer, inner) ||
         call<"java/awt/Container.isAncestorOf(Ljava/awt/Component;)Z">(outer, inner);
}

// A window retargets the press to a lightweight component, and a label leaves it to its container.
void on_mouse_event(JNIEnv* /*jni*/, jobject /*self*/, jobject event) {
  if (!is_press_expected || call<"java/awt/AWTEvent.getID()I">(event) != mouse_pressed) return;
  jobject receiver = call<"java/util/EventObject.getSource()Ljava/lang/Object;">(event);
  if (!is_a<"javax/swing/JComponent">(receiver)) return;
  is_press_expected = false;
  has_missed_press =
      !contains_component(press_target, receiver) && !contains_component(receiver, press_target);
}

}  // namespace

void expect_press_at(jobject component) {
  if (press_target == nullptr) {
    call<"java/awt/Toolkit.addAWTEventListener(Ljava/awt/event/AWTEventListener;J)V">(
        call_static<"java/awt/Toolkit.getDefaultToolkit()Ljava/awt/Toolkit;">(),
        native_object("java/awt/event/AWTEventListener", "eventDispatched", "(Ljava/awt/AWTEvent;)V",
                      reinterpret_cast<void*>(on_mouse_event)),
        mouse_event_mask);
  } else {
    env()->DeleteGlobalRef(press_target);
  }
  press_target = env()->NewGlobalRef(component);
  is_press_expected = true;
}

bool take_missed_press() {
  is_press_expected = false;
  return has_missed_press.exchange(false);
}

}  // namespace dart::probe::swing
