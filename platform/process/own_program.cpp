#include "platform/process/own_program.h"

#include <link.h>
#include <sys/prctl.h>

#include <csignal>
#include <cstdlib>

namespace dart {

Command own_command(std::string_view role, const std::filesystem::path& executable) {
  Command command{.arguments = {executable, std::string(role)}, .directory = "/"};
  if (const char* folders = std::getenv("LD_LIBRARY_PATH")) command.environment["LD_LIBRARY_PATH"] = folders;
  return command;
}

std::vector<std::filesystem::path> own_libraries() {
  std::vector<std::filesystem::path> libraries;
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t, void* list) {
        if (object->dlpi_name[0] == '/')
          static_cast<decltype(libraries)*>(list)->emplace_back(object->dlpi_name);
        return 0;
      },
      &libraries);
  return libraries;
}

void become_guardian(const char* process_name) {
  prctl(PR_SET_NAME, process_name);
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
}

}  // namespace dart
