#pragma once

#include <gmock/gmock.h>
#include <poll.h>

#include <optional>

#include "engine/support/error.h"
#include "platform/process/captured_stream.h"
#include "platform/process/scratch_folder.h"
#include "platform/process/socket_pair.h"
#include "platform/sandbox/enclosure.h"
#include "tests/kernel_features.h"
#include "tests/preconditions.h"

namespace dart {

struct SandboxVariant {
  const char* name;
  SandboxKind kind;
  int newest_landlock_abi = SandboxPolicy().newest_landlock_abi;

  friend void PrintTo(const SandboxVariant& variant, std::ostream* stream) { *stream << variant.name; }
};

inline const SandboxVariant no_sandbox{"None", SandboxKind::none};
inline const SandboxVariant namespaces{"Namespaces", SandboxKind::namespaces};
inline const SandboxVariant landlock{"Landlock", SandboxKind::landlock};
inline const SandboxVariant oldest_landlock{"OldestLandlock", SandboxKind::landlock, 1};

inline constexpr const char* subject_program = BINARY_DIR "/sandbox-subject";

inline bool becomes_readable(int descriptor) {
  constexpr int patience_in_milliseconds = 60'000;
  pollfd watched{descriptor, POLLIN};
  return poll(&watched, 1, patience_in_milliseconds) > 0;
}

// The output of a subject that says when it is ready. It closes when the last process that has it is gone.
struct Lifeline : SocketPair {
  bool hears_ready() {
    theirs = {};
    char byte = 0;
    return becomes_readable(ours.get()) && read(ours.get(), &byte, 1) == 1;
  }
  bool is_closed() const {
    char byte = 0;
    return recv(ours.get(), &byte, 1, MSG_DONTWAIT) == 0;
  }
};

// A test may change `policy` until it first uses the enclosure.
class SandboxFixture : public testing::TestWithParam<SandboxVariant> {
 protected:
  void SetUp() override {
    const SandboxKind kind = GetParam().kind;
    REQUIRE_KERNEL_FEATURE(kind != SandboxKind::namespaces || has_user_namespaces(), "user namespaces");
    REQUIRE_KERNEL_FEATURE(kind != SandboxKind::landlock || has_landlock(), "Landlock");
    ASSERT_EQ(choose_sandbox(kind), kind);
  }

  Enclosure& enclosure() { return enclosure_ ? *enclosure_ : enclosure_.emplace(policy); }
  void destroy_enclosure() { enclosure_.reset(); }

  Enclosure::Exit await_exit() {
    EXPECT_TRUE(becomes_readable(enclosure().exit_descriptor()));
    return enclosure().next_exit().value();
  }

  Command subject(const std::string& action, const std::string& target = "") const {
    return {.arguments = {subject_program, action, target}, .directory = home.path()};
  }

  // The `errno` that the subject met.
  int attempt(const std::string& action, const std::string& target = "") {
    enclosure().start(subject(action, target), CapturedStream().descriptor());
    const ExitStatus status = await_exit().status;
    EXPECT_EQ(status.signal, 0);
    return status.code;
  }

  std::string output_of(const Command& command) {
    const CapturedStream output;
    enclosure().start(command, output.descriptor());
    await_exit();
    return output.text();
  }

  Lifeline start_until_ready(const Command& command) {
    Lifeline lifeline;
    enclosure().start(command, lifeline.theirs.get());
    EXPECT_TRUE(lifeline.hears_ready());
    return lifeline;
  }

  ScratchFolder home;
  SandboxPolicy policy{.kind = GetParam().kind,
                       .readable = {subject_program},
                       .writable = {home.path()},
                       .newest_landlock_abi = GetParam().newest_landlock_abi};

 private:
  std::optional<Enclosure> enclosure_;
};

}  // namespace dart
