#pragma once

#include <map>
#include <optional>
#include <string>

#include "platform/application/launch_plan.h"
#include "platform/process/descriptor.h"
#include "platform/sandbox/enclosure.h"

namespace dart {

// A worker's own copies of the application's backends. Each has a port and a folder, which commands and the
// environment name as `${NAME.port}` and `${NAME.folder}`.
class Services {
 public:
  Services(const LaunchPlan& plan, std::filesystem::path folder);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] const std::map<std::string, std::string>& variables() const { return variables_; }

  // Leaves them running and ready, with the data that a test starts from. Without a reset command for each,
  // that means starting them again in empty folders.
  void prepare();

 private:
  void start_all();
  pid_t start(const Service& service, const std::vector<std::string>& command);
  bool run(const Service& service, const std::vector<std::string>& command);
  void await_ready(const Service& service);
  [[noreturn]] void fail(const Service& service, std::string_view what) const;

  const LaunchPlan& plan_;
  std::filesystem::path folder_;
  std::map<std::string, std::string> variables_;
  Descriptor output_;
  std::optional<Enclosure> enclosure_;
  bool running_ = false;
};

}  // namespace dart
