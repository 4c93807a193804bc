#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

#include "platform/process/command.h"
#include "platform/sandbox/policy.h"

// What dart-ci and the keeper say over the keeper's standard input. The first message is the policy. Each
// later one follows a descriptor: a command follows its output, and `end_all_request` follows none. Every
// message gets a `KeeperReply`. Exits travel the other way on the keeper's standard output, a packet each.
namespace dart {

inline constexpr std::string_view end_all_request = "";

struct KeeperReply {
  pid_t started = 0;
  std::string error;
};

std::string encode(const SandboxPolicy& policy);
std::string encode(const Command& command);
std::string encode(const KeeperReply& reply);

SandboxPolicy decode_policy(std::string_view message);
Command decode_command(std::string_view message);
KeeperReply decode_reply(std::string_view message);

}  // namespace dart
