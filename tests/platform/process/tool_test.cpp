#include "platform/process/tool.h"

#include <gmock/gmock.h>

#include <csignal>

#include "engine/support/error.h"

namespace dart {
namespace {

TEST(Tool, GivesBothStreamsAndTheStatus) {
  const ToolResult result =
      run_tool({"sh", "-c", "pwd; printf '[%s]' \"$@\" >&2; exit 11", "sh", "a \"b\"", ""}, "/usr");
  EXPECT_EQ(result.output, "/usr\n");
  EXPECT_EQ(result.errors, "[a \"b\"][]");
  EXPECT_EQ(result.status.code, 11);
  EXPECT_EQ(result.status.signal, 0);
}

TEST(Tool, TellsASignalFromAnExitCode) {
  EXPECT_EQ(run_tool({"sh", "-c", "kill -9 $$"}).status.signal, SIGKILL);
}

TEST(Tool, ThrowsIfItCannotRun) {
  EXPECT_THROW(run_tool({"dart-ci-no-such-tool"}), Error);
  EXPECT_THROW(run_tool({"true"}, "/no/such/folder"), Error);
}

}  // namespace
}  // namespace dart
