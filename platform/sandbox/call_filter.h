#pragma once

#include <string>

#include "platform/process/descriptor.h"
#include "platform/sandbox/call_rules.h"

namespace dart {

// Rules as a seccomp filter, and the keeper's side of it.
//
// An allowed call goes on with arguments that another thread could have changed since they were judged. That
// stops a program that does what its buttons say, though not one written to escape. Making the call on the
// program's behalf would need `pidfd_getfd`, which Docker denies.
class CallFilter {
 public:
  explicit CallFilter(CallRules rules);

  // Filters this process and its future children. The result is readable while one of their calls is held.
  [[nodiscard]] Descriptor install() const;

  void answer_held_call(int listener) const;

 private:
  CallRules rules_;
  std::string program_;
};

}  // namespace dart
