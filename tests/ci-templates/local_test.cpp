// The templates for a developer's own machine.
#include "tests/ci-templates/team_project.h"
#include "tests/preconditions.h"

namespace dart {
namespace {

class Hook : public TeamProject {
 protected:
  Hook() {
    record();
    succeed("git init --bare ../origin.git && git remote add origin ../origin.git && git push origin main");
  }

  [[nodiscard]] bool is_pushed() const { return shell("git diff --quiet main origin/main").succeeded(); }
};

TEST_F(Hook, StopsThePushOfARegression) {
  succeed(R"(cp "$TEMPLATES/git/pre-push" .git/hooks
    git config dart-ci.build make && git config dart-ci.command build/counter)");
  count_in_twos();
  EXPECT_THAT(shell("git push origin main"), exits(1, "--changed"));
  EXPECT_FALSE(is_pushed());

  // What counts is the commit, and not a repair that was never committed.
  succeed("git show HEAD~:counter.c > counter.c");
  EXPECT_THAT(shell("git push origin main"), exits(1, "\"Count: 2\""));
  EXPECT_THAT(shell("git -c dart-ci.build= push origin main"), exits(1, "Commit or stash"));
  EXPECT_FALSE(is_pushed());

  succeed("git commit --all --message=Repair");
  EXPECT_THAT(shell("git -c dart-ci.version=9.9.9 push origin main"), exits(1, "wants version 9.9.9"));
  EXPECT_THAT(shell("git push origin main"), exits(0, "PASSED"));
  EXPECT_TRUE(is_pushed());
  EXPECT_EQ(
      succeed(
          "git push --quiet origin main:other && git push --quiet origin :other; git worktree list | wc -l"),
      "1\n");
}

TEST_F(Hook, WorksUnderPreCommit) {
  REQUIRE_PACKAGE(has("pre-commit"), "pre-commit");
  succeed(R"(git init ../hooks && cp -r "$TEMPLATES" "$TEMPLATES/../.pre-commit-hooks.yaml" ../hooks
    git -C ../hooks add . && git -C ../hooks commit --message=Hooks && git -C ../hooks tag v1
    echo "repos: [{repo: '$HOME/hooks', rev: v1, hooks: [{id: dart-ci, args: [--build=make, --command=build/counter]}]}]" \
      > .pre-commit-config.yaml
    git add . && git commit --message=Hooks && pre-commit install --hook-type pre-push)");
  count_in_twos();
  EXPECT_THAT(shell("git push origin main"), exits(1, "\"Count: 2\""));
  EXPECT_FALSE(is_pushed());

  // pre-commit tells the hook only of the first ref, which passes.
  EXPECT_THAT(shell("git push origin main~:refs/heads/a main:refs/heads/b"), exits(1, "\"Count: 2\""));
  succeed("sed -i 's/--build=make, //' .pre-commit-config.yaml && git commit --all --message=Hooks");
  EXPECT_THAT(shell("git push origin main"), exits(1, "the hook has to build"));
}

using Installation = TeamProject;

TEST_F(Installation, GivesCMakeAFunctionThatRegistersTheRun) {
  record();
  count_in_twos();
  write_file(project / "CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.22)
project(counter C)
find_package(PkgConfig)
pkg_check_modules(gtk IMPORTED_TARGET gtk+-3.0)
add_executable(counter counter.c)
target_link_libraries(counter PRIVATE PkgConfig::gtk)
enable_testing()
find_package(dart-ci )" VERSION R"( REQUIRED)
dart_ci_add_test(NAME gui TARGET counter COVERAGE OPTIONS -j1)
dart_ci_add_test(NAME pinned TARGET counter VERSION 9.9.9)
)");
  succeed(R"(cmake --install ")" BINARY_DIR R"(/.." --prefix "../the prefix"
    cmake -B build -DCMAKE_PREFIX_PATH="$HOME/the prefix" && cmake --build build
    grep "the prefix/bin/dart-ci" build/CTestTestfile.cmake)");
  EXPECT_THAT(shell("ctest --test-dir build --output-on-failure -R gui"), exits(8, "Line coverage"));
  EXPECT_THAT(findings_of(trace_in("build/dart-out")),
              testing::ElementsAre("failing difference at click Main/Add"));
  EXPECT_THAT(shell("ctest --test-dir build --output-on-failure -R pinned"), exits(8, "needs dart-ci 9.9.9"));
}

TEST_F(Installation, HasAManualPageAndCompletionForEveryOption) {
  succeed(R"sh(dart-ci manual | sed 's/\\-/-/g' > manual
    source <(dart-ci completion bash)
    offers() { COMP_WORDS=(dart-ci "$@") COMP_CWORD=$#; _dart_ci; printf '%s\n' "${COMPREPLY[@]}"; }
    commands=$(dart-ci --help | sed -n 's/^  \([a-z]\+\)   .*/\1/p')
    [[ $commands == *merge* ]]
    for command in $commands; do
      grep -qx ".SS $command" manual
      offers "" | grep -x "$command"
      for option in $(dart-ci $command --help | sed -n 's/^  \(--[a-z-]\+\).*/\1/p'); do
        grep -q -- "fB$option" manual
        offers $command -- | grep -x -- "$option"
      done
    done
    [[ $(offers run --fail-on f) == flaky && $(offers completion z) == zsh ]]
    [[ -z $(offers run --out "") && -z $(offers run -- --c) ]]
    for shell in zsh fish; do [[ $(dart-ci completion $shell) == *min-line-coverage* ]]; done)sh");
}

TEST_F(Installation, IsTheVersionThatTheTemplatesAndTheManualPin) {
  EXPECT_EQ(succeed(R"(cd "$TEMPLATES" && grep -rhoE '[0-9]+\.[0-9]+\.[0-9]+' . ../docs/ci.md | sort -u)"),
            VERSION "\n");
}

}  // namespace
}  // namespace dart
