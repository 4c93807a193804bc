#include "platform/coverage/report_tool.h"

#include "engine/support/error.h"
#include "engine/support/text.h"
#include "platform/process/tool.h"

namespace dart {

std::string run_report_tool(const std::vector<std::string>& arguments,
                            const std::filesystem::path& directory) {
  ToolResult result = run_tool(arguments, directory);
  if (!result.succeeded()) {
    throw Error("{} could not write the coverage report; check its installation. It said:\n{}",
                arguments.front(), printable(first_bytes(trim(result.errors), 2000)));
  }
  return std::move(result.output);
}

}  // namespace dart
