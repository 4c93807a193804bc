#include <gmock/gmock.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <format>
#include <mutex>
#include <set>
#include <thread>

#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/text.h"
#include "tests/non_empty.h"
#include "tests/preconditions.h"
#include "tests/reporters/sample_run.h"

namespace dart {
namespace {

using namespace std::string_view_literals;

constexpr auto one_pixel_gif = "GIF89a\1\0\1\0\x80\0\0\xff\0\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"sv;

// Serves dart-out on loopback as Jenkins serves a published report.
class JenkinsLikeServer {
 public:
  JenkinsLikeServer() {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(listener_, generic, size) != 0 || listen(listener_, SOMAXCONN) != 0 ||
        getsockname(listener_, generic, &size) != 0) {
      throw Error("cannot listen on loopback");
    }
    port_ = ntohs(address.sin_port);
    acceptor_ = std::jthread([this] {
      // A browser opens connections ahead of its needs, so none may hold up another.
      std::vector<std::jthread> connections;
      for (int client = 0; (client = accept(listener_, nullptr, nullptr)) >= 0;) {
        connections.emplace_back([this, client] { answer(client); });
      }
    });
  }

  ~JenkinsLikeServer() {
    shutdown(listener_, SHUT_RDWR);
    acceptor_.join();
    close(listener_);
  }

  [[nodiscard]] std::string url() const { return std::format("http://127.0.0.1:{}/index.html", port_); }

  std::set<std::string> served() {
    const std::scoped_lock lock(mutex_);
    return served_;
  }

 private:
  void answer(int client) {
    std::array<char, 8192> request{};
    const auto words = read(client, request.data(), request.size() - 1) > 0 ? split(request.data(), ' ')
                                                                            : std::vector<std::string_view>{};
    const std::string file = words.size() > 1 ? "dart-out" + std::string(words[1]) : "";
    std::string response = "HTTP/1.0 404 Not Found\r\n\r\n";
    if (file.find("..") == std::string::npos && std::filesystem::is_regular_file(file)) {
      response = std::format(
          "HTTP/1.0 200 OK\r\nContent-Type: {}\r\nContent-Security-Policy: sandbox allow-same-origin; "
          "default-src 'none'; img-src 'self'; style-src 'self';\r\n\r\n{}",
          file.ends_with(".html")  ? "text/html"
          : file.ends_with(".css") ? "text/css"
                                   : "image/gif",
          read_file(file));
      const std::scoped_lock lock(mutex_);
      served_.insert(file);
    }
    send(client, response.data(), response.size(), MSG_NOSIGNAL);
    close(client);
  }

  int listener_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  int port_ = 0;
  std::mutex mutex_;
  std::set<std::string> served_;
  std::jthread acceptor_;
};

// A picture of the page. What the browser printed, its console included, is left in chromium.log.
std::string render(const std::string& url) {
  std::filesystem::remove("page.png");
  const std::string command = std::format(
      "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
      "--disable-component-update --disable-sync --no-proxy-server --enable-logging=stderr "
      "--host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' --user-data-dir=profile {} "
      "--window-size=1280,4000 --screenshot=page.png '{}' >chromium.log 2>&1",
      geteuid() == 0 ? "--no-sandbox" : "", url);
  EXPECT_EQ(std::system(command.c_str()), 0) << read_file("chromium.log");
  return read_file("page.png");
}

using Browser = ReportTest;

TEST_F(Browser, ShowsTheSameFromDiskAndUnderJenkinsPolicy) {
  REQUIRE_PACKAGE(is_installed("chromium"), "chromium");
  Trace trace = sample_trace();
  for (Finding& finding : non_empty(trace.findings)) finding.screenshots = {"screen.gif"};
  write_file("dart-out/screen.gif", one_pixel_gif);
  write_reports(report_of(trace));

  const std::string from_disk = render("file://" + std::filesystem::absolute("dart-out/index.html").string());
  JenkinsLikeServer server;
  EXPECT_TRUE(render(server.url()) == from_disk) << "the two pictures differ";
  EXPECT_THAT(read_file("chromium.log"), testing::Not(testing::HasSubstr("Content Security Policy")));
  EXPECT_THAT(server.served(), testing::ElementsAre("dart-out/index.html", "dart-out/report/style.css",
                                                    "dart-out/screen.gif"));
}

}  // namespace
}  // namespace dart
