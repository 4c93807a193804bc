#include "platform/probe/adapters/swing/java.h"

#include <dlfcn.h>

namespace dart::probe::java {
namespace {

JavaVM* find_machine() {
  void* library = dlopen("libjvm.so", RTLD_LAZY | RTLD_NOLOAD);
  const auto list =
      reinterpret_cast<decltype(&JNI_GetCreatedJavaVMs)>(dlsym(library, "JNI_GetCreatedJavaVMs"));
  JavaVM* machine = nullptr;
  jsize count = 0;
  return list != nullptr && list(&machine, 1, &count) == JNI_OK && count == 1 ? machine : nullptr;
}

}  // namespace

JNIEnv* env() {
  static JavaVM* const machine = find_machine();
  thread_local void* known = nullptr;
  if (known == nullptr && machine != nullptr) machine->AttachCurrentThreadAsDaemon(&known, nullptr);
  return static_cast<JNIEnv*>(known);
}

jclass find_class(std::string_view name) {
  return static_cast<jclass>(env()->NewGlobalRef(unless_thrown(env()->FindClass(std::string(name).c_str()))));
}

Member::Member(std::string_view description, bool is_static)
    : owner(find_class(description.substr(0, description.find('.')))) {
  if (owner == nullptr) return;
  description.remove_prefix(description.find('.') + 1);
  const std::string name(description.substr(0, description.find_first_of("(:")));
  const std::string type(description.substr(name.size()));
  if (type.front() == ':') {
    field = unless_thrown(env()->GetFieldID(owner, name.c_str(), &type[1]));
  } else {
    method = unless_thrown(is_static ? env()->GetStaticMethodID(owner, name.c_str(), type.c_str())
                                     : env()->GetMethodID(owner, name.c_str(), type.c_str()));
  }
}

std::string text_of(jobject object) {
  if (object == nullptr) return {};
  // JNI's own conversion writes what lies beyond 16 bits in a way that is not UTF-8.
  static auto* const encoding = env()->NewGlobalRef(string_of("UTF-8"));
  auto* const bytes = static_cast<jbyteArray>(call<"java/lang/String.getBytes(Ljava/lang/String;)[B">(
      call<"java/lang/Object.toString()Ljava/lang/String;">(object), encoding));
  if (bytes == nullptr) return {};
  std::string text(env()->GetArrayLength(bytes), '\0');
  env()->GetByteArrayRegion(bytes, 0, static_cast<jsize>(text.size()), reinterpret_cast<jbyte*>(text.data()));
  return text;
}

jobject string_of(const char* text) { return env()->NewStringUTF(text); }

std::string system_property(const char* name) {
  return text_of(
      call_static<"java/lang/System.getProperty(Ljava/lang/String;)Ljava/lang/String;">(string_of(name)));
}

std::vector<jobject> elements_of(jobject array) {
  auto* const objects = static_cast<jobjectArray>(array);
  std::vector<jobject> elements(array == nullptr ? 0 : env()->GetArrayLength(objects));
  for (jsize index = 0; jobject& element : elements) element = env()->GetObjectArrayElement(objects, index++);
  return elements;
}

jobject class_of(jobject object) { return object == nullptr ? nullptr : env()->GetObjectClass(object); }

bool is_own(jobject object) {
  return call<"java/lang/Class.getClassLoader()Ljava/lang/ClassLoader;">(class_of(object)) != nullptr;
}

}  // namespace dart::probe::java
