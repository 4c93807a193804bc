#include <fcntl.h>

#include <cerrno>

#include "platform/sandbox/call_rules.h"
#include "platform/sandbox/folder_grants.h"

namespace dart {
namespace {

using Folders = std::vector<std::filesystem::path>;

// Newer than the headers of Debian 12. Such calls have one number on every processor.
constexpr int fchmodat2_call = 452;
constexpr int setxattrat_call = 463;
constexpr int removexattrat_call = 466;
constexpr int file_setattr_call = 469;

// Which of a call's arguments say what file it changes.
struct FileArguments {
  std::optional<int> descriptor;
  std::optional<int> name;
  std::optional<int> flags;
  bool follows_link = true;
};

constexpr FileArguments by_descriptor{.descriptor = 0};
constexpr FileArguments by_name{.name = 0};
constexpr FileArguments by_link_name{.name = 0, .follows_link = false};
constexpr FileArguments by_name_at{.descriptor = 0, .name = 1};

// Pipes, sockets, files in memory and terminals.
bool is_on_no_disk(const std::filesystem::path& file) {
  return file.is_relative() || file.native().starts_with("/memfd:") || is_within(file, {"/dev/pts"});
}

void judge_change(const HeldCall& call, const FileArguments& where, const Folders& writable) {
  const auto file =
      call.resolve(where.descriptor ? call.integer(*where.descriptor) : AT_FDCWD,
                   where.name && call.address(*where.name) ? call.text(*where.name) : "",
                   where.flags ? !(call.integer(*where.flags) & AT_SYMLINK_NOFOLLOW) : where.follows_link);
  if (!is_within(file, writable) && !is_on_no_disk(file)) throw Refusal{EACCES};
}

CallRule change_rule(int number, const FileArguments& where, const Folders& writable,
                     std::optional<scmp_arg_cmp> only_if = {}) {
  return {.call = number, .only_if = only_if, .judge = [=](const HeldCall& call) {
            judge_change(call, where, writable);
          }};
}

}  // namespace

CallRules attribute_rules(const Folders& writable) {
  CallRules rules;
  const auto add = [&](const FileArguments& where, std::initializer_list<int> numbers) {
    for (const int number : numbers) rules.push_back(change_rule(number, where, writable));
  };
  add(by_descriptor, {SCMP_SYS(fchmod), SCMP_SYS(fchown), SCMP_SYS(fsetxattr), SCMP_SYS(fremovexattr)});
  add(by_name, {SCMP_SYS(chmod), SCMP_SYS(chown), SCMP_SYS(utime), SCMP_SYS(utimes), SCMP_SYS(setxattr),
                SCMP_SYS(removexattr)});
  add(by_link_name, {SCMP_SYS(lchown), SCMP_SYS(lsetxattr), SCMP_SYS(lremovexattr)});
  add(by_name_at, {SCMP_SYS(fchmodat), SCMP_SYS(futimesat)});
  add({.descriptor = 0, .name = 1, .flags = 3}, {SCMP_SYS(utimensat)});
  add({.descriptor = 0, .name = 1, .flags = 4}, {SCMP_SYS(fchownat)});
  // Programs fall back on the calls above.
  for (const int number : {fchmodat2_call, setxattrat_call, removexattrat_call, file_setattr_call}) {
    rules.push_back({.call = number, .error = ENOSYS});
  }
  return rules;
}

CallRules truncation_rules(const Folders& writable) {
  // Opening to write is Landlock's business, but opening only to read truncates too.
  const auto reads_and_truncates = [](unsigned flags) {
    return has_bits(flags, O_ACCMODE | O_TRUNC, O_TRUNC);
  };
  return {change_rule(SCMP_SYS(truncate), by_name, writable),
          {.call = SCMP_SYS(open), .only_if = reads_and_truncates(1), .error = EACCES},
          {.call = SCMP_SYS(openat), .only_if = reads_and_truncates(2), .error = EACCES},
          {.call = SCMP_SYS(openat2), .error = ENOSYS}};
}

}  // namespace dart
