// The sandbox fixture aims at a file, a server and a process that each test sets up for itself.
#include <netinet/in.h>
#include <sys/socket.h>

#include <csignal>
#include <format>

#include "platform/process/child_process.h"
#include "platform/process/descriptor.h"
#include "tests/end-to-end/user_project.h"
#include "tests/kernel_features.h"
#include "tests/preconditions.h"

namespace dart {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Sandbox : public UserProject {
 protected:
  void SetUp() override {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    ASSERT_EQ(bind(server_.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
    ASSERT_EQ(getsockname(server_.get(), reinterpret_cast<sockaddr*>(&address), &size), 0);
    ASSERT_EQ(listen(server_.get(), SOMAXCONN), 0);
    environment = std::format("    ESCAPE_FILE: {}\n    ESCAPE_PORT: {}\n    ESCAPE_PID: {}",
                              (folder / "escaped").string(), ntohs(address.sin_port), bystander_.id());
    tests = "{lengths: {1: all}, verbs: [click], explore: 0}";
  }

  void use_sandbox(const std::string& kind) {
    application = "  sandbox: " + kind;
    use(fixture("shapes-qt"), "sandbox");
  }

  void expect_all_tried() {
    const Trace trace = run(0);
    EXPECT_THAT(findings_of(trace), IsEmpty());
    for (const char* event : {"click Main/Write", "click Main/Connect", "click Main/Signal"}) {
      EXPECT_EQ(tests_with(event, trace.suite), 1) << event;
    }
  }

  Words escapes() {
    Words escapes;
    if (exists(folder / "escaped")) escapes.emplace_back("wrote");
    if (Descriptor(accept(server_.get(), nullptr, nullptr)).get() >= 0) escapes.emplace_back("connected");
    kill(bystander_.id(), SIGTERM);
    if (bystander_.wait().signal != SIGTERM) escapes.emplace_back("signalled");
    return escapes;
  }

 private:
  Descriptor server_{socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)};
  ChildProcess bystander_{{{find_program("sleep").value(), "300"}, {}, "/"}, {}};
};

TEST_F(Sandbox, WithoutOneTheFixtureDoesAllThree) {
  use_sandbox("none");
  expect_all_tried();
  EXPECT_THAT(escapes(), ElementsAre("wrote", "connected", "signalled"));
}

class EitherSandbox : public Sandbox,
                      public testing::WithParamInterface<std::pair<std::string, std::string>> {};

TEST_P(EitherSandbox, LetsNothingOutAndRecordsABaselineThatPassesUnderTheOther) {
  const auto is_available = [](const std::string& kind) {
    return kind == "landlock" ? has_landlock() : has_user_namespaces();
  };
  for (const std::string& kind : {GetParam().first, GetParam().second}) {
    if (!is_available(kind)) {
      EXPECT_THAT(escapes(), IsEmpty());
    }
    REQUIRE_KERNEL_FEATURE(is_available(kind), kind);
    use_sandbox(kind);
    expect_all_tried();
  }
  EXPECT_FALSE(last_trace().recording);
  EXPECT_THAT(escapes(), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(, EitherSandbox,
                         testing::Values(std::pair{"namespaces", "landlock"},
                                         std::pair{"landlock", "namespaces"}),
                         [](const auto& info) { return info.param.first; });

}  // namespace
}  // namespace dart
