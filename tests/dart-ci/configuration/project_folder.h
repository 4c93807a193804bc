#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include "dart-ci/configuration/configuration.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace dart {

// A temporary project with the files and folders that the examples name.
class ProjectFolder : public testing::Test {
 protected:
  ProjectFolder() {
    std::string pattern = std::filesystem::canonical(testing::TempDir()) / "dart-ci-configuration-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw Error("cannot create {}", pattern);
    project = pattern;
    for (const char* file :
         {"tests/sample.txt", "tests/profile/sample.txt", "src/main.cpp", "build/notepad"}) {
      write_file(project / file, "");
    }
  }
  ~ProjectFolder() override { std::filesystem::remove_all(project); }

  [[nodiscard]] Configuration load(std::string_view yaml) const {
    write_file(project / "dart-ci.yml", yaml);
    return load_configuration(project / "dart-ci.yml");
  }

  // From the file's name on.
  [[nodiscard]] std::string error_of(std::string_view yaml) const {
    try {
      std::ignore = load(yaml);
    } catch (const Error& error) {
      return std::string(error.what()).substr(project.string().size() + 1);
    }
    return "no error";
  }

  std::filesystem::path project;
};

}  // namespace dart
