#include "tests/ci-templates/team_project.h"
#include "tests/preconditions.h"

namespace dart {
namespace {

using testing::HasSubstr;
using testing::Not;

using Packages = TeamProject;

TEST_F(Packages, WorkAnywhereForAnUnprivilegedUserWithoutNamespaces) {
  REQUIRE_PACKAGE(has("dpkg-shlibdeps"), "dpkg-dev");
  succeed(R"(cpack --config "$BUILT/../CPackConfig.cmake" -B ../packages
    dpkg-deb --extract ../packages/*.deb "../from the deb" && cp "$BUILT/as-in-docker" .. && make)",
          {{"BUILT", BINARY_DIR}});
  EXPECT_THAT(succeed("dpkg-deb --field ../packages/*.deb Depends"),
              AllOf(HasSubstr("xvfb"), HasSubstr("libseccomp2"), Not(HasSubstr("libyaml-cpp"))));

  // Each library either comes with it, or has had the same name in every distribution for years.
  EXPECT_EQ(succeed(R"sh(
    mkdir "../from the tarball" && tar -xf ../packages/*.tar.gz -C "../from the tarball" --strip-components=1
    for name in $(objdump -p "$HOME/from the tarball/bin/dart-ci" | awk '/NEEDED/ {print $2}'); do
      [[ $name =~ ^(ld-linux|lib(c|m|dw|elf|png16|seccomp|xcb.*|xkbcommon.*)\.so) ]] ||
        ldd "$HOME/from the tarball/bin/dart-ci" | grep "$name => $HOME/from the tarball/" >/dev/null || echo "$name"
    done)sh"),
            "");

  const std::string log = succeed(R"sh(
    ((EUID != 0)) || { chown -R nobody "$HOME"; as_user=(setpriv --reuid=nobody --regid=nogroup --clear-groups); }
    confined() { PATH=/usr/bin:/bin "${as_user[@]}" ../as-in-docker "$@"; }
    confined unshare --user true || echo "no namespaces"
    confined "../from the deb/usr/bin/dart-ci" run -j1 -- build/counter
    sed -i 's/count + 1/count + 2/' counter.c && make
    confined "../from the tarball/bin/dart-ci" run -j1 -- build/counter || echo "status $?")sh");
  EXPECT_THAT(log, AllOf(HasSubstr("no namespaces"), HasSubstr("RECORDED  13 tests"),
                         HasSubstr("\"Count: 2\""), HasSubstr("status 1")));
}

}  // namespace
}  // namespace dart
