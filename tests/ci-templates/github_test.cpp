// Executes the action's steps as a runner would, with a folder standing in for the artifact store.
#include <yaml-cpp/yaml.h>

#include <format>

#include "engine/support/error.h"
#include "engine/support/text.h"
#include "tests/ci-templates/team_project.h"
#include "tests/end-to-end/background.h"
#include "tests/non_empty.h"
#include "tests/preconditions.h"

namespace dart {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

class Action : public TeamProject {
 protected:
  // With the status of its first step that failed.
  ToolResult use(const Variables& inputs) {
    const YAML::Node action = YAML::LoadFile(templates / "github/action.yml");
    contexts_ = {{"github.action_repository", repository},
                 {"join(github.event.pull_request.labels.*.name, ',')", ""},
                 {"steps.test.outputs.status", ""},
                 {"steps.test.outputs.suffix", ""}};
    for (const auto& input : action["inputs"])
      contexts_["inputs." + input.first.Scalar()] = input.second["default"].as<std::string>("");
    for (const auto& [name, value] : inputs) contexts_.at("inputs." + name) = value;
    write_file(summary, "");

    ToolResult all;
    for (const YAML::Node& step : non_empty(action["runs"]["steps"])) {
      if (!holds(step["if"].as<std::string>(""), all.succeeded())) continue;
      const ToolResult result = step["run"] ? run(step) : stand_in(step);
      all = {all.succeeded() ? result.status : all.status, all.output + result.output + result.errors};
    }
    return all;
  }

  std::string repository;
  const fs::path summary = folder / "summary.md";
  const fs::path artifacts = folder / "artifacts";

 private:
  [[nodiscard]] std::string expanded(std::string text) const {
    for (const auto& [expression, value] : contexts_) replace_all(text, "${{ " + expression + " }}", value);
    if (text.find("${{") != std::string::npos) throw Error("cannot evaluate {}", text);
    return text;
  }

  // A conjunction of comparisons, perhaps with !cancelled().
  [[nodiscard]] bool holds(std::string condition, bool all_succeeded) const {
    for (const char* noise : {"${{", "}}", "'"}) replace_all(condition, noise, "");
    bool result = all_succeeded || condition.find("!cancelled()") != std::string::npos;
    for (const std::string_view term : split(condition, '&')) {
      const std::vector<std::string_view> words = split(trim(term), ' ');
      if (words.size() < 2) continue;
      const bool is_equal = contexts_.at(std::string(words[0])) == (words.size() > 2 ? words[2] : "");
      result = result && is_equal == (words[1] == "==");
    }
    return result;
  }

  ToolResult run(const YAML::Node& step) {
    const fs::path outputs = folder / "outputs";
    const fs::path path = folder / "path";
    Variables environment{{"CI", "true"},
                          {"GITHUB_ACTIONS", "true"},
                          {"GITHUB_ACTION_PATH", templates / "github"},
                          {"GITHUB_WORKSPACE", project},
                          {"GITHUB_OUTPUT", outputs},
                          {"GITHUB_PATH", path},
                          {"GITHUB_STEP_SUMMARY", summary},
                          {"RUNNER_TEMP", folder / "temp"}};
    for (const auto& entry : step["env"]) environment[entry.first.Scalar()] = expanded(entry.second.Scalar());
    for (const fs::path& file : {outputs, path}) write_file(file, "");
    EXPECT_THAT(step["run"].Scalar(), Not(HasSubstr("${{")));
    ToolResult result = shell(step["run"].Scalar(), environment);

    const std::string written = read_file(outputs);
    for (const std::string_view line : split(trim(written), '\n')) {
      const std::size_t equals = line.find('=');
      contexts_[std::format("steps.{}.outputs.{}", step["id"].as<std::string>(""), line.substr(0, equals))] =
          line.substr(equals + 1);
    }
    if (const std::string added(trim(read_file(path))); !added.empty())
      variables["PATH"].insert(0, added + ':');
    return result;
  }

  ToolResult stand_in(const YAML::Node& step) const {
    Variables with{{"store", artifacts}};
    for (const auto& entry : step["with"]) with[entry.first.Scalar()] = expanded(entry.second.Scalar());
    if (step["uses"].Scalar().starts_with("actions/download-artifact@"))
      return shell(R"(mkdir -p "$path" && cp -r "$store"/$pattern "$path")", with);
    return shell(
        R"(rm -rf "$store/$name" && mkdir -p "$store/$name" && cp -r "$path"/* "$store/$name" || true)",
        with);
  }

  Variables contexts_;
};

TEST_F(Action, RecordsAndThenFailsWithAnArtifactThatWorksLocally) {
  Variables inputs{{"build", "make"}, {"command", "build/counter"}, {"arguments", "-j1"}, {"record", "true"}};
  EXPECT_THAT(use(inputs), exits(0, "RECORDED"));
  succeed(
      "rm -r dart-baseline && cp -r ../artifacts/dart-out-baseline dart-baseline && git add . && git commit "
      "-m B");

  count_in_twos();
  crash_in_reset();
  inputs.erase("record");
  inputs["coverage"] = "true";
  const ToolResult job = use(inputs);
  EXPECT_THAT(job, exits(1, "\n::error file=counter.c,line=17,title=CRASH "));
  EXPECT_THAT(job.output, Not(testing::ContainsRegex("[\x1b\r]")));
  EXPECT_THAT(read_file(summary),
              testing::AllOf(HasSubstr("## dart-ci: FAILED"), HasSubstr("Line coverage: "),
                             HasSubstr("git apply dart-out/baseline.patch")));
  for (const char* file : {"junit.xml", "coverage.info", "cobertura.xml", "index.html"})
    EXPECT_TRUE(exists(artifacts / "dart-out" / file)) << file;

  const std::string crash = trace_in("dart-out").findings.at(0).id;
  succeed("git clone . ../laptop && cd ../laptop && cp -r ../artifacts/dart-out . && make");
  EXPECT_THAT(shell("cd ../laptop && dart-ci replay " + crash), exits(1, "reset  counter.c:17"));
  succeed(R"(cd ../laptop && git apply dart-out/baseline.patch && mv dart-baseline patched
    git checkout . && dart-ci approve && diff -r patched dart-baseline)");
}

TEST_F(Action, RunsShardsAndMergesThem) {
  record();
  const auto shard = [&](const std::string& share) {
    return use({{"build", "make"}, {"command", "build/counter"}, {"arguments", "-j1"}, {"shard", share}});
  };
  EXPECT_THAT(shard("1/2"), exits(0));
  EXPECT_EQ(read_file(summary), "");
  EXPECT_THAT(use({{"merge", "true"}}), exits(2, "shard 2/2 is missing"));
  EXPECT_THAT(shard("2/2"), exits(0));
  EXPECT_THAT(use({{"merge", "true"}}), exits(0, "PASSED  13 tests"));
  EXPECT_THAT(read_file(summary), HasSubstr("13 passed"));
}

TEST_F(Action, TakesItsInputsAsData) {
  for (const char* input :
       {"command", "arguments", "config", "baseline", "out", "against", "shard", "version"}) {
    EXPECT_THAT(use({{input, "$(touch ran)'; touch ran; \"`touch ran`"}}), exits(2)) << input;
    EXPECT_FALSE(exists(project / "ran")) << input;
  }
}

TEST_F(Action, InstallsOnlyThePinnedPackage) {
  succeed(R"(mkdir -p ../made/bin && printf '#!/bin/sh\necho dart-ci 9.9.9\n' > ../made/bin/dart-ci
    chmod +x ../made/bin/dart-ci && tar -czf ../made.tar.gz -C .. made)");
  const std::string package = folder / "made.tar.gz";
  EXPECT_THAT(use({{"version", "9.9.9"}}), exits(2, "give the input `package`"));
  EXPECT_THAT(use({{"version", "9.9.8"}, {"package", package}}), exits(2, "not version 9.9.8"));
  EXPECT_THAT(use({{"version", "9.9.9"}, {"package", package}, {"sha256", "00"}}), exits(2, "checksum"));
  const std::string checksum = succeed("sha256sum ../made.tar.gz").substr(0, 64);
  EXPECT_THAT(use({{"version", "9.9.9"}, {"package", package}, {"sha256", checksum}}),
              exits(0, "dart-ci 9.9.9"));
}

TEST_F(Action, InstallsFromAPrivateRelease) {
  // Without apt-get on PATH, the tarball is chosen.
  succeed(
      R"sh(mkdir -p ../made/bin ../programs && printf '#!/bin/sh\necho dart-ci 9.9.9\n' > ../made/bin/dart-ci
    chmod +x ../made/bin/dart-ci && tar -czf ../made.tar.gz -C .. made
    for name in bash curl dirname grep gzip mkdir realpath tar uname; do ln -s "$(command -v $name)" ../programs; done)sh");
  const Background server(
      {"/usr/bin/python3", "-B", SOURCE_DIR "/tests/ci-templates/release_server.py", folder / "made.tar.gz",
       std::format("dart-ci-9.9.9-linux-{}.tar.gz", trim(succeed("uname -m")))},
      folder / "server.log");
  variables["GITHUB_API_URL"] = "http://127.0.0.1:" + std::string(trim(server.await("\n")));
  variables["PATH"] = folder / "programs";
  repository = "team/dart-ci";
  EXPECT_THAT(use({{"version", "9.9.9"}, {"token", "wrong"}}), exits(2, "`token`"));
  EXPECT_THAT(use({{"version", "9.9.9"}, {"token", "right"}}), exits(0, "dart-ci 9.9.9"));
}

TEST_F(Action, AndTheWorkflowsPassActionlintAndTheSchemas) {
  REQUIRE_PACKAGE(has("actionlint") && has("check-jsonschema"), "actionlint or check-jsonschema");
  // As a local action, its inputs are checked too.
  succeed(R"(cp -r "$TEMPLATES" "$TEMPLATES/../.github" .
    cp ci-templates/github/workflows/* .github/workflows
    sed -i 's|OWNER/dart-ci\(.*\)@.*|.\1|' .github/workflows/*
    actionlint
    check-jsonschema --builtin-schema vendor.github-workflows .github/workflows/*
    check-jsonschema --builtin-schema vendor.github-actions ci-templates/github/action.yml)");
}

}  // namespace
}  // namespace dart
