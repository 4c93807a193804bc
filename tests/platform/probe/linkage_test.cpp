// The preloaded libraries must not change which symbols the application gets, or need a runtime that it
// lacks.
#include <dlfcn.h>
#include <gmock/gmock.h>

#include "engine/support/files.h"
#include "engine/support/regex.h"
#include "platform/probe/embedded_libraries.h"
#include "platform/process/scratch_folder.h"
#include "platform/process/tool.h"
#include "tests/non_empty.h"

namespace dart {
namespace {

using testing::Each;
using testing::MatchesRegex;

class ProbeLinkage : public testing::Test {
 protected:
  // The first group of each match of `pattern` in what `command` prints about the library.
  std::vector<std::string> inspect(std::string_view library, std::vector<std::string> command,
                                   const std::string& pattern) const {
    command.push_back(directory_.path() / library);
    write_file(command.back(), embedded_libraries().at(library));
    return Regex(pattern).find_all(run_tool(command).output, 1);
  }

 private:
  ScratchFolder directory_;
};

TEST_F(ProbeLinkage, ExportsOnlyInterposedFunctionsAndEntryPoints) {
  void* libc = dlopen("libc.so.6", RTLD_LAZY);
  for (const auto& [library, bytes] : non_empty(embedded_libraries())) {
    std::vector<std::string> symbols = inspect(library, {"nm", "--dynamic", "--defined-only"}, R"((\S+)\n)");
    ASSERT_THAT(symbols, testing::Not(testing::IsEmpty())) << library;
    std::erase_if(symbols, [&](const std::string& name) { return dlsym(libc, name.c_str()) != nullptr; });
    EXPECT_THAT(symbols, Each(MatchesRegex("(dart_ci|xcb|pixman|gly|g)_[a-z_]+|XPutImage|__[fl]?xstat.*|_ZN.*"
                                           "(_clock3now|QDateTime|QElapsedTimer|installEventFilter).*")))
        << library;
  }
}

TEST_F(ProbeLinkage, NeedsOnlyTheRuntimeOfGcc9) {
  for (const auto& [library, bytes] : non_empty(embedded_libraries())) {
    EXPECT_THAT(
        non_empty(inspect(library, {"readelf", "--version-info"}, R"(Name: ((GCC|GLIBC|CXXABI)\S*))")),
        Each(MatchesRegex(R"(GCC_[3-9]\.[.0-9]+|GLIBC_[.0-9]+)")))
        << library;
  }
}

}  // namespace
}  // namespace dart
