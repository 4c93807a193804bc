#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "platform/application/launch_plan.h"
#include "platform/probe/protocol.h"
#include "platform/process/scratch_folder.h"

namespace dart {

// A worker's private folders.
class Workspace {
 public:
  explicit Workspace(const LaunchPlan& plan);
  ~Workspace();

  // Throws if the application's writes may be failing.
  void check_free_space() const;
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  [[nodiscard]] const std::filesystem::path& root() const { return folder_.path(); }

  // What a test may change, and what is put back after it.
  [[nodiscard]] std::filesystem::path home() const { return root() / "home"; }
  [[nodiscard]] std::filesystem::path temporary() const { return root() / "tmp"; }
  [[nodiscard]] std::filesystem::path runtime() const { return root() / "run"; }
  // The current directory. It holds links to what is in the project, so relative paths can be read and
  // written.
  [[nodiscard]] std::filesystem::path work() const { return root() / "work"; }
  [[nodiscard]] std::vector<std::filesystem::path> changeable() const {
    return {home(), temporary(), runtime(), work()};
  }

  // The order of a hash table of paths depends on the random name of `root`. So where the sandbox allows it,
  // the application finds the changeable directories under a fixed name.
  void use_fixed_paths(bool is_requested) { has_fixed_paths_ = is_requested && plan_.has_path_aliases(); }
  [[nodiscard]] std::filesystem::path to_application_path(const std::filesystem::path& path) const;
  [[nodiscard]] std::filesystem::path to_real_path(const std::filesystem::path& path) const;

  // Sockets, the board and caches.
  [[nodiscard]] std::filesystem::path link() const { return root() / "link"; }
  // The probe, the fonts and the toolkits' settings, which the application can only read.
  [[nodiscard]] std::filesystem::path fixed() const { return root() / "fixed"; }

  [[nodiscard]] protocol::Board& board() const { return *board_; }

  // Fills the changeable folders, which must be empty, for a start.
  void furnish(const Scenario& scenario) const;

  // An argument that names one of the user's `files` is given the copy of it.
  [[nodiscard]] std::string argument_for(const std::string& argument) const;

  [[nodiscard]] SandboxPolicy sandbox_policy() const;

  // This machine's paths, each with what stands for it in a baseline, the longest first.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> local_paths() const;

 private:
  const LaunchPlan& plan_;
  ScratchFolder folder_;
  protocol::Board* board_ = nullptr;
  bool has_fixed_paths_ = false;
};

}  // namespace dart
