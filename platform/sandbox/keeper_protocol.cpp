#include "platform/sandbox/keeper_protocol.h"

#include <ranges>
#include "platform/probe/wire.h"

namespace dart {
namespace {

template <typename Text>
void put_list(wire::Writer& writer, const std::vector<Text>& list) {
  writer.put(list.size());
  for (const Text& text : list) writer.put(std::string(text));
}

template <typename Text>
void get_list(wire::Reader& reader, std::vector<Text>& list) {
  list.resize(reader.get<std::size_t>());
  for (Text& text : list) text = reader.text();
}

}  // namespace

std::string encode(const SandboxPolicy& policy) {
  wire::Writer writer;
  writer.put(policy.kind).put(policy.loopback).put(policy.newest_landlock_abi);
  put_list(writer, policy.readable);
  std::vector writable = policy.writable;
  writable.append_range(std::views::keys(policy.aliases));
  put_list(writer, writable);
  return writer.bytes();
}

SandboxPolicy decode_policy(std::string_view message) {
  wire::Reader reader(message);
  SandboxPolicy policy{.kind = reader.get<SandboxKind>(),
                       .loopback = reader.get<bool>(),
                       .newest_landlock_abi = reader.get<int>()};
  get_list(reader, policy.readable);
  get_list(reader, policy.writable);
  return policy;
}

std::string encode(const Command& command) {
  wire::Writer writer;
  writer.put(command.directory.native());
  put_list(writer, command.arguments);
  for (const auto& [name, value] : command.environment) writer.put(name).put(value);
  return writer.bytes();
}

Command decode_command(std::string_view message) {
  wire::Reader reader(message);
  Command command{.directory = reader.text()};
  get_list(reader, command.arguments);
  while (!reader.done()) {
    const std::string name(reader.text());
    command.environment[name] = reader.text();
  }
  return command;
}

std::string encode(const KeeperReply& reply) {
  return wire::Writer().put(reply.started).put(reply.error).bytes();
}

KeeperReply decode_reply(std::string_view message) {
  wire::Reader reader(message);
  return {reader.get<pid_t>(), std::string(reader.text())};
}

}  // namespace dart
