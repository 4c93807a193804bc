#include "platform/probe/adapters/swing/native_object.h"

#include <initializer_list>
#include <string>

#include "platform/probe/adapters/swing/java.h"

namespace dart::probe::java {
namespace {

// A class without code is only a few names, so no Java compiler is needed. The format is that of chapter 4 of
// the JVM's specification.
std::string class_file(const std::string& name, const char* interface, const char* method,
                       const char* signature) {
  enum Constant {
    own_name = 1,
    base_name,
    interface_name,
    method_name,
    method_type,
    own,
    base,
    implemented,
    end
  };
  constexpr int java_8 = 52;
  constexpr int public_final = 0x11;
  constexpr int public_native = 0x101;
  std::string bytes;
  const auto put = [&](std::initializer_list<int> numbers) {
    for (const int number : numbers)
      bytes.append({static_cast<char>(number >> 8), static_cast<char>(number)});
  };
  put({0xcafe, 0xbabe, 0, java_8, end});
  for (const std::string_view text : {name.c_str(), "java/lang/Object", interface, method, signature}) {
    bytes += '\1';
    put({static_cast<int>(text.size())});
    bytes += text;
  }
  for (const int class_name : {own_name, base_name, interface_name}) {
    bytes += '\7';
    put({class_name});
  }
  put({public_final, own, base, /*interfaces*/ 1, implemented, /*fields*/ 0, /*methods*/ 1});
  put({public_native, method_name, method_type, /*its attributes*/ 0, /*the class's*/ 0});
  return bytes;
}

}  // namespace

jobject native_object(const char* interface, const char* method, const char* signature, void* function) {
  const std::string name = std::string("dartci/") + method;
  const std::string bytes = class_file(name, interface, method, signature);
  jclass type = env()->DefineClass(name.c_str(), nullptr, reinterpret_cast<const jbyte*>(bytes.data()),
                                   static_cast<jsize>(bytes.size()));
  const JNINativeMethod native{const_cast<char*>(method), const_cast<char*>(signature), function};
  env()->RegisterNatives(type, &native, 1);
  return env()->NewGlobalRef(env()->AllocObject(type));
}

}  // namespace dart::probe::java
