#pragma once

#include <jni.h>

namespace dart::probe::java {

// A lasting object of a new class, which implements an interface of one method by a C++ function. The
// function takes the JNIEnv, the object and the method's arguments.
jobject native_object(const char* interface, const char* method, const char* signature, void* function);

}  // namespace dart::probe::java
