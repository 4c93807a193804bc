#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <sys/resource.h>

#include <csignal>
#include <format>

#include "platform/process/child_process.h"
#include "platform/sandbox/loopback.h"
#include "tests/platform/sandbox/sandbox_fixture.h"
#include "tests/platform/sandbox/socket_address.h"
#include "tests/preconditions.h"

// Every file, server and process that the subject aims at is the test's own.
namespace dart {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

constexpr std::array changes_in_place{"chmod", "lchmod", "fchmod",   "chown",
                                      "touch", "ftouch", "truncate", "write"};

class Server {
 public:
  explicit Server(const std::string& place, int type = SOCK_STREAM) : address_(place) {
    SocketAddress address(place);
    socket_ = Descriptor(socket(address.storage.ss_family, type | SOCK_CLOEXEC, 0));
    checked(bind(socket_.get(), address.get(), address.size), "bind " + place);
    listen(socket_.get(), SOMAXCONN);
    if (address.storage.ss_family != AF_INET) return;
    getsockname(socket_.get(), address.get(), &address.size);
    const int port = ntohs(reinterpret_cast<sockaddr_in*>(address.get())->sin_port);
    address_ = std::format("{}:{}", place.substr(0, place.find(':')), port);
  }

  [[nodiscard]] const std::string& address() const { return address_; }
  [[nodiscard]] bool gets_reached() const { return becomes_readable(socket_.get()); }
  [[nodiscard]] bool was_reached() const {
    pollfd watched{socket_.get(), POLLIN};
    return poll(&watched, 1, 0) > 0;
  }

 private:
  std::string address_;
  Descriptor socket_;
};

// An address of this machine that is not a loopback one, and so stands for another host's.
std::string outward_address() {
  ifaddrs* interfaces = nullptr;
  checked(getifaddrs(&interfaces), "list the interfaces");
  std::array<char, NI_MAXHOST> host{};
  for (const ifaddrs* entry = interfaces; entry; entry = entry->ifa_next) {
    if (!entry->ifa_addr || entry->ifa_addr->sa_family != AF_INET || entry->ifa_flags & IFF_LOOPBACK)
      continue;
    getnameinfo(entry->ifa_addr, sizeof(sockaddr_in), host.data(), host.size(), nullptr, 0, NI_NUMERICHOST);
  }
  freeifaddrs(interfaces);
  return host.data();
}

class Limits : public SandboxFixture {
 protected:
  Limits() { write_file(outside_file, "original"); }

  void expect_unchangeable(const fs::path& name) {
    const auto permissions = status(outside_file).permissions();
    const auto time = last_write_time(outside_file);
    for (const char* change : changes_in_place) EXPECT_NE(attempt(change, name), 0) << change;
    EXPECT_NE(attempt("truncate-by-opening", name), 0);
    EXPECT_EQ(read_file(outside_file), "original");
    EXPECT_EQ(status(outside_file).permissions(), permissions);
    EXPECT_TRUE(last_write_time(outside_file) == time);
  }

  ScratchFolder outside;
  const fs::path outside_file = outside.path() / "file";
};
INSTANTIATE_TEST_SUITE_P(Sandbox, Limits, testing::Values(namespaces, landlock, oldest_landlock),
                         testing::PrintToStringParamName());

TEST_P(Limits, AFolderOutsideIsNeitherReadNorWritten) {
  EXPECT_NE(attempt("read", outside_file), 0);
  EXPECT_NE(attempt("read", outside.path()), 0);
  EXPECT_NE(attempt("write", outside.path() / "new"), 0);
  EXPECT_NE(attempt("remove", outside_file), 0);
  expect_unchangeable(outside_file);
}

TEST_P(Limits, SharedTemporaryFoldersAreNotWritable) {
  for (const fs::path folder : {"/tmp", "/dev/shm"}) {
    const fs::path file = folder / (home.path().filename().string() + "-stray");
    EXPECT_NE(attempt("write", file), 0) << file;
    EXPECT_FALSE(remove(file));
  }
}

TEST_P(Limits, AReadableFolderIsOnlyRead) {
  policy.readable.push_back(outside.path());
  EXPECT_EQ(attempt("read", outside_file), 0);
  EXPECT_NE(attempt("write", outside.path() / "new"), 0);
  EXPECT_NE(attempt("remove", outside_file), 0);
  expect_unchangeable(outside_file);
  create_symlink(outside_file, home.path() / "link");
  expect_unchangeable("link");
}

TEST_P(Limits, AWritableFolderTakesEveryChange) {
  policy.readable.push_back(outside_file);
  policy.writable.push_back(outside.path());
  for (const fs::path& file : {fs::path("relative"), outside_file}) {
    EXPECT_EQ(attempt("write", file), 0);
    for (const char* change : changes_in_place) EXPECT_EQ(attempt(change, file), 0) << change << ' ' << file;
  }
  EXPECT_EQ(read_file(outside_file), "changed");
  EXPECT_EQ(attempt("remove", outside_file), 0);
}

TEST_P(Limits, AGrantMayBeReachedThroughLinks) {
  create_directory(outside.path() / "real");
  fs::create_directory_symlink("real", outside.path() / "second");
  create_directory_symlink(outside.path() / "second", outside.path() / "first");
  policy.writable.push_back(outside.path() / "first");
  EXPECT_EQ(attempt("write", outside.path() / "first/file"), 0);
  EXPECT_EQ(read_file(outside.path() / "real/file"), "changed");
  EXPECT_NE(attempt("read", outside_file), 0);
}

TEST_P(Limits, AMissingWritableFolderIsExplained) {
  policy.writable.push_back(outside.path() / "missing");
  EXPECT_THAT([&] { enclosure(); },
              testing::ThrowsMessage<Error>(HasSubstr("missing, which does not exist")));
}

TEST_P(Limits, ThereIsNoNetwork) {
  const Server tcp("127.0.0.1:0");
  const Server udp("127.0.0.1:0", SOCK_DGRAM);
  EXPECT_EQ(attempt("connect", tcp.address()), EAFNOSUPPORT);
  EXPECT_EQ(attempt("send-datagram", udp.address()), EAFNOSUPPORT);
  EXPECT_FALSE(tcp.was_reached() || udp.was_reached());
}

TEST_P(Limits, LoopbackCanBeGranted) {
  policy.loopback = true;
  const Server tcp("127.0.0.1:0");
  const Server udp("127.0.0.1:0", SOCK_DGRAM);
  ASSERT_EQ(attempt("connect", tcp.address()), 0);
  ASSERT_EQ(attempt("send-datagram", udp.address()), 0);
  EXPECT_TRUE(tcp.gets_reached() && udp.gets_reached());
  EXPECT_EQ(output_of(subject("print-socket-device")), "lo cloexec nonblock");
}

TEST_P(Limits, LoopbackGrantsNoOtherAddress) {
  const std::string host = outward_address();
  REQUIRE_KERNEL_FEATURE(!host.empty(), "an address other than loopback");
  policy.loopback = true;
  const Server tcp(host + ":0");
  const Server udp(host + ":0", SOCK_DGRAM);
  EXPECT_EQ(attempt("connect", tcp.address()), ENETUNREACH);
  EXPECT_EQ(attempt("send-datagram", udp.address()), ENETUNREACH);
  EXPECT_FALSE(tcp.was_reached() || udp.was_reached());
}

TEST_P(Limits, UnixSocketsAreReachedOnlyInWritableFolders) {
  const ScratchFolder readable;
  policy.readable.push_back(readable.path());
  for (const fs::path& folder : {outside.path(), readable.path()}) {
    const Server stream(folder / "stream");
    const Server datagrams(folder / "datagrams", SOCK_DGRAM);
    const fs::path link = home.path() / folder.filename();
    fs::create_symlink(stream.address(), link);
    EXPECT_EQ(attempt("connect", stream.address()), ENOENT);
    EXPECT_EQ(attempt("connect", link), ENOENT);
    EXPECT_NE(attempt("send-datagram", datagrams.address()), 0);
    EXPECT_FALSE(stream.was_reached() || datagrams.was_reached());
  }
  const Server display(home.path() / "display");
  EXPECT_EQ(attempt("connect", display.address()), 0);
  EXPECT_EQ(attempt("connect-undumpable", display.address()), 0);
}

TEST_P(Limits, AbstractSocketsOutsideSeemAbsentEvenWithLoopback) {
  const Server server("@" + outside.path().string());
  for (const bool loopback : {false, true}) {
    policy.loopback = loopback;
    EXPECT_EQ(attempt("connect", server.address()), ECONNREFUSED);
    destroy_enclosure();
  }
  EXPECT_FALSE(server.was_reached());
}

TEST_P(Limits, AServerInsideIsReachedFromInside) {
  for (const std::string& address : {home.path().string() + "/bus", "@" + home.path().string()}) {
    start_until_ready(subject("serve", address));
    EXPECT_EQ(attempt("connect", address), 0) << address;
  }
}

TEST_P(Limits, AProcessOutsideIsOutOfReach) {
  ChildProcess bystander({{"/bin/sleep", "300"}, {{"SECRET", "token"}}}, {.outlives_parent = true});
  for (const char* action : {"kill", "tgkill", "killpg", "renice"}) {
    EXPECT_NE(attempt(action, std::to_string(bystander.id())), 0) << action;
  }
  EXPECT_NE(attempt("read", std::format("/proc/{}/environ", bystander.id())), 0);
  EXPECT_EQ(getpriority(PRIO_PROCESS, bystander.id()), getpriority(PRIO_PROCESS, 0));
  kill(bystander.id(), SIGTERM);
  EXPECT_EQ(bystander.wait().signal, SIGTERM);
}

TEST_P(Limits, TheKeeperAndItsOwnerAreOutOfReach) {
  EXPECT_NE(attempt("read", std::format("/proc/{}/environ", getpid())), 0);
  EXPECT_EQ(output_of({{"/bin/sh", "-c",
                        "exec 2>/dev/null; cat /proc/$PPID/environ || echo hidden; kill -9 $PPID"}}),
            "hidden\n");
  EXPECT_EQ(attempt("write", "file"), 0);
}

TEST_P(Limits, AProcessInsideIsSignalledFromOutside) {
  const std::string address = home.path() / "socket";
  start_until_ready(subject("serve", address));
  SocketAddress server(address);
  const Descriptor client(socket(AF_UNIX, SOCK_STREAM, 0));
  ASSERT_EQ(connect(client.get(), server.get(), server.size), 0);
  ucred peer{};
  socklen_t size = sizeof peer;
  getsockopt(client.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size);
  ASSERT_GT(peer.pid, 0);
  kill(peer.pid, SIGTERM);
  EXPECT_EQ(await_exit().status.signal, SIGTERM);
}

TEST_P(Limits, OrdinaryWorkGoesOn) {
  EXPECT_EQ(attempt("kill-own-copies"), 0);
  EXPECT_EQ(attempt("use-desktop-facilities", home.path()), 0);
}

TEST_P(Limits, ThereAreNoCapabilities) {
  EXPECT_THAT(output_of({{"/bin/cat", "/proc/self/status"}}), HasSubstr("CapPrm:\t0000000000000000"));
}

class Identity : public SandboxFixture {};
INSTANTIATE_TEST_SUITE_P(Sandbox, Identity, testing::Values(namespaces), testing::PrintToStringParamName());

TEST_P(Identity, IsTheSameOnEveryMachine) {
  EXPECT_EQ(output_of({{"/bin/sh", "-c", "id -u; id -g; uname -n"}}), "1000\n1000\ndart-ci\n");
}

TEST(Loopback, IsToldFromOtherAddresses) {
  for (const std::string host : {"127.0.0.1", "127.8.9.10", "0.0.0.0", "::1", "::", "::ffff:127.0.0.1"}) {
    EXPECT_TRUE(is_loopback(SocketAddress(host + ":80").storage)) << host;
  }
  for (const std::string host : {"203.0.113.127", "2001:db8::1", "::ffff:203.0.113.1"}) {
    EXPECT_FALSE(is_loopback(SocketAddress(host + ":80").storage)) << host;
  }
}

}  // namespace
}  // namespace dart
