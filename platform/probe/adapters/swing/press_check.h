#pragma once

#include <jni.h>

namespace dart::probe::swing {

// The next button press should reach `component`. Call it on the event thread.
void expect_press_at(jobject component);
bool take_missed_press();

}  // namespace dart::probe::swing
