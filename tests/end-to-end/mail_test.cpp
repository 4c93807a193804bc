// Mail, to an SMTP server that the test starts on loopback.
#include <format>

#include "engine/support/text.h"
#include "platform/mail/smtp.h"
#include "tests/end-to-end/background.h"
#include "tests/preconditions.h"

namespace dart {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// Only Debian's own Python sees Debian's modules.
constexpr const char* python = "/usr/bin/python3";

class Mail : public UserProject {
 protected:
  void SetUp() override {
    REQUIRE_PACKAGE(find_program("openssl"), "openssl");
    REQUIRE_PACKAGE(find_program(python) && run_tool({python, "-c", "import aiosmtpd"}).succeeded(),
                    "python3-aiosmtpd");
    tests = "{lengths: {1: all}, verbs: [click], across: 0, explore: 0}";
    variables = {"DART_CI_SMTP_PASSWORD=open-mail-9", "no_proxy=*"};
  }

  void start_server(bool with_tls) {
    Words command{python, "-B", SOURCE_DIR "/tests/end-to-end/smtp_server.py"};
    if (with_tls) {
      ASSERT_THAT(
          run_tool({"openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=test", "-addext",
                    "subjectAltName=IP:127.0.0.1", "-keyout", "key.pem", "-out", "server.pem"},
                   folder.path()),
          ExitsSaying(0, ""));
      command.insert(command.end(), {"server.pem", "key.pem"});
    }
    server.emplace(command, folder / "server.log");
    address = "smtp://127.0.0.1:" + std::string(trim(server->await("\n")));
  }

  void configure(const std::string& more, const std::string& variant = "") {
    sections = std::format(
        "mail: {{server: '{}', from: ci@example.invalid, to: [a@example.invalid, b@example.invalid], {}}}",
        address, more);
    use(fixture("conformance-qt6"), variant);
  }

  std::optional<Background> server;
  std::string address;
};

TEST_F(Mail, AFailureArrivesOverVerifiedTlsAndAFailedSendLosesNothing) {
  start_server(true);
  configure("user: ci, certificate: server.pem");
  run(0);
  EXPECT_THAT(server->printed(), Not(HasSubstr("Subject")));

  configure("user: ci", "wrong-text");
  EXPECT_THAT(dart_ci({"run"}), ExitsSaying(1, "mail.certificate"));
  EXPECT_THAT(read_file(folder / "dart-out/index.html"), HasSubstr("Count: 2"));
  configure("user: someone, certificate: server.pem");
  const ToolResult refused = dart_ci({"report"});
  EXPECT_THAT(refused, ExitsSaying(1, "the mail was not sent"));
  EXPECT_THAT(refused.output + refused.errors, Not(HasSubstr("open-mail-9")));
  EXPECT_THAT(server->printed(), Not(HasSubstr("Subject")));

  configure("user: ci, certificate: server.pem");
  EXPECT_THAT(dart_ci({"report"}), ExitsSaying(1, "Mailed  2 recipients"));
  EXPECT_THAT(server->await("End"), AllOf(HasSubstr("Recipients: a@example.invalid b@example.invalid"),
                                          HasSubstr("Subject: [dart-ci] conformance-qt6 FAILED"),
                                          HasSubstr(R"(Main/Count: text is "Count: 2", expected "Count: 1")"),
                                          HasSubstr("dart-ci replay")));
}

TEST_F(Mail, APassArrivesOnRequestAndPlainTextOnlyOnRequest) {
  start_server(false);
  configure("when: always");
  EXPECT_THAT(dart_ci({"run"}), ExitsSaying(0, "set mail.tls to false"));
  configure("when: always, tls: false, only-in-ci: true");
  succeed({"report"});
  EXPECT_THAT(server->printed(), Not(HasSubstr("Subject")));
  configure("when: always, tls: false");
  succeed({"report"});
  server->await("Subject: [dart-ci] conformance-qt6 RECORDED");
  EXPECT_THAT(dart_ci({"run", "--", "./not-built"}), ExitsSaying(2, "not-built"));
  server->await("Subject: [dart-ci] COULD NOT TEST: ./not-built was not found");
}

TEST_F(Mail, TheApplicationsTextStaysText) {
  start_server(false);
  send_mail({.server = address, .tls = false, .from = "ci@example.invalid", .to = {"a@example.invalid"}},
            "Привет 世界 =?x?=\nBcc: c@example.invalid",
            "one\n.\nQUIT\n世界 " + std::string(2000, 'x') + "\n");
  const std::string shown = server->await("End");
  EXPECT_THAT(shown,
              AllOf(HasSubstr("Recipients: a@example.invalid\n"), HasSubstr("Subject: Привет 世界 =?x?="),
                    HasSubstr("one\r\n.\r\nQUIT\r\n世界 " + std::string(2000, 'x'))));
}

}  // namespace
}  // namespace dart
