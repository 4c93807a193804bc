#pragma once

#include <seccomp.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "platform/process/descriptor.h"
#include "platform/sandbox/held_call.h"

// The limits that neither namespaces nor Landlock can express. A call without a rule runs at full speed.
namespace dart {

struct CallRule {
  int call = 0;  // negative if this processor has no such call
  std::optional<scmp_arg_cmp> only_if;

  // Without a judge, the call does nothing and ends with this `errno`; zero feigns success.
  int error = 0;
  // Runs in the keeper, and lets the call go on unless it throws a `Refusal`.
  std::function<void(const HeldCall&)> judge;
  // Runs after the judge. If it gives a descriptor, the caller gets that as the call's result instead.
  std::function<Descriptor(const HeldCall&)> substitute;
};

using CallRules = std::vector<CallRule>;

inline scmp_arg_cmp is_not_zero(unsigned argument) { return {argument, SCMP_CMP_NE, 0}; }

inline scmp_arg_cmp has_bits(unsigned argument, scmp_datum_t mask, scmp_datum_t bits) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, bits};
}

// For both sandboxes: which sockets may exist, and what they may reach.
CallRules socket_rules(const std::vector<std::filesystem::path>& writable, bool loopback);

// For Landlock: changes to a file that it does not count as writing.
CallRules attribute_rules(const std::vector<std::filesystem::path>& writable);
CallRules truncation_rules(const std::vector<std::filesystem::path>& writable);

// For Landlock: calls aimed at another process.
CallRules scheduling_rules();
CallRules signal_rules();

}  // namespace dart
