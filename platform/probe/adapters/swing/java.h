#pragma once

#include <jni.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// JNI in one line a call. A member is named as `javap -s` would describe it, which also gives its C++ type. A
// call on null, or one that throws, gives zero: the application's getters must not stop the reading.
namespace dart::probe::java {

// Null if the process has no JVM. A thread that the JVM does not know is attached.
JNIEnv* env();

template <std::size_t Size>
struct Name {
  constexpr Name(const char (&text)[Size]) {
    std::copy_n(text, Size, letters.begin());
  }  // NOLINT(google-explicit-constructor)
  [[nodiscard]] constexpr std::string_view view() const { return {letters.data(), Size - 1}; }

  std::array<char, Size> letters{};
};

// Both are null if this JVM has no such class or member.
jclass find_class(std::string_view name);

struct Member {
  // "java/awt/Component.getName()Ljava/lang/String;", or "java/awt/Component.name:Ljava/lang/String;".
  Member(std::string_view description, bool is_static);

  jclass owner = nullptr;
  jmethodID method = nullptr;
  jfieldID field = nullptr;
};

template <Name Description>
constexpr char result_letter = Description.view()[Description.view().find_last_of("):") + 1];

template <char Letter>
using Result = std::conditional_t<
    Letter == 'Z', bool,
    std::conditional_t<
        Letter == 'I', int,
        std::conditional_t<
            Letter == 'J', jlong,
            std::conditional_t<Letter == 'V', int, std::conditional_t<Letter == 'D', double, jobject>>>>>;

template <typename Value>
Value unless_thrown(Value value) {
  if (env()->ExceptionCheck() == JNI_FALSE) return value;
  env()->ExceptionClear();
  return {};
}

template <Name Class>
bool is_a(jobject object) {
  static auto* const type = find_class(Class.view());
  return object != nullptr && type != nullptr && env()->IsInstanceOf(object, type) != JNI_FALSE;
}

inline bool is_same(jobject left, jobject right) { return env()->IsSameObject(left, right) != JNI_FALSE; }

// Zero, too, if the object is not of the method's class.
template <Name Method, typename... Arguments>
Result<result_letter<Method>> call(jobject object, Arguments... arguments) {
  constexpr char letter = result_letter<Method>;
  static const Member member(Method.view(), false);
  JNIEnv* jni = env();
  if (object == nullptr || member.method == nullptr || jni->IsInstanceOf(object, member.owner) == JNI_FALSE)
    return {};
  if constexpr (letter == 'Z') {
    return unless_thrown(jni->CallBooleanMethod(object, member.method, arguments...) != JNI_FALSE);
  } else if constexpr (letter == 'I') {
    return unless_thrown(jni->CallIntMethod(object, member.method, arguments...));
  } else if constexpr (letter == 'J') {
    return unless_thrown(jni->CallLongMethod(object, member.method, arguments...));
  } else if constexpr (letter == 'D') {
    return unless_thrown(jni->CallDoubleMethod(object, member.method, arguments...));
  } else if constexpr (letter == 'V') {
    jni->CallVoidMethod(object, member.method, arguments...);
    return unless_thrown(0);
  } else {
    return unless_thrown(jni->CallObjectMethod(object, member.method, arguments...));
  }
}

template <Name Method, typename... Arguments>
jobject call_static(Arguments... arguments) {
  static const Member member(Method.view(), true);
  if (member.method == nullptr) return nullptr;
  if constexpr (result_letter<Method> == 'V') {
    env()->CallStaticVoidMethod(member.owner, member.method, arguments...);
    return unless_thrown<jobject>(nullptr);
  } else {
    return unless_thrown(env()->CallStaticObjectMethod(member.owner, member.method, arguments...));
  }
}

template <Name Constructor, typename... Arguments>
jobject make(Arguments... arguments) {
  static const Member member(Constructor.view(), false);
  return unless_thrown(env()->NewObject(member.owner, member.method, arguments...));
}

template <Name Field>
Result<result_letter<Field>> get(jobject object) {
  static const Member member(Field.view(), false);
  if (object == nullptr || member.field == nullptr) return {};
  if constexpr (result_letter<Field> == 'Z') {
    return env()->GetBooleanField(object, member.field) != JNI_FALSE;
  } else if constexpr (result_letter<Field> == 'I') {
    return env()->GetIntField(object, member.field);
  } else {
    return env()->GetObjectField(object, member.field);
  }
}

// Its `toString`, in UTF-8.
std::string text_of(jobject object);
jobject string_of(const char* text);
std::string system_property(const char* name);

template <Name Method, typename... Arguments>
std::string text(jobject object, Arguments... arguments) {
  return text_of(call<Method>(object, arguments...));
}

std::vector<jobject> elements_of(jobject array);

jobject class_of(jobject object);
// Whether its class is the application's, and not the JDK's.
bool is_own(jobject object);

}  // namespace dart::probe::java
