#include "platform/coverage/cobertura.h"

#include <tinyxml2.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <ranges>
#include <set>
#include <vector>

#include "engine/support/error.h"
#include "engine/support/files.h"
#include "platform/coverage/gcov_input.h"
#include "platform/coverage/report_tool.h"
#include "platform/process/scratch_folder.h"
#include "platform/symbols/places.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

// Later versions stop at a function that is on two lines in two objects, and at counts above 2^32.
std::vector<std::string> options_of_later_versions(const fs::path& folder) {
  const std::string help = run_report_tool({"gcovr", "--help"}, folder);
  std::vector<std::string> options;
  for (const std::string option :
       {"--merge-mode-functions=merge-use-line-min", "--gcov-suspicious-hits-threshold=0"}) {
    if (help.find(option.substr(0, option.find('='))) != std::string::npos) options.push_back(option);
  }
  return options;
}

// gcovr 8.7 recurses without end on a source outside its root, and with / as its root. So every source is
// copied under `root`, at its absolute path.
void relocate_sources(std::vector<ObjectCoverage>& objects, const fs::path& root) {
  std::set<std::string> copied;
  const auto relocate = [&](std::string& file) {
    const fs::path copy = root / fs::path(file).lexically_normal().relative_path();
    if (copied.insert(file).second) write_file(copy, exists(fs::path(file)) ? read_file(file) : "");
    file = copy;
  };
  fs::create_directories(root);
  for (FunctionCoverage& function : std::views::join(objects)) {
    relocate(function.notes.file);
    for (BlockLines& block : function.notes.lines) relocate(block.file);
  }
}

void make_relative_to_project(tinyxml2::XMLElement& element, const fs::path& project) {
  const fs::path file = project_relative(fs::path("/") / element.Attribute("filename"), project);
  element.SetAttribute("filename", file.c_str());
  std::string package = file.parent_path().relative_path();
  std::ranges::replace(package, '/', '.');
  element.Parent()->Parent()->ToElement()->SetAttribute("name", package.c_str());
}

void make_portable(tinyxml2::XMLElement& element, const fs::path& project) {
  if (element.Attribute("filename") != nullptr) make_relative_to_project(element, project);
  // gcovr 5.2 writes these, but the DTD does not have them.
  for (const char* name : {"function-rate", "functions-covered", "functions-valid"})
    element.DeleteAttribute(name);
  // Jenkins reads a larger number as zero.
  constexpr std::int32_t most_hits = std::numeric_limits<std::int32_t>::max();
  if (element.Int64Attribute("hits") > most_hits) element.SetAttribute("hits", most_hits);
  if (std::string_view(element.Name()) == "source") element.SetText(".");
  for (auto* child = element.FirstChildElement(); child != nullptr; child = child->NextSiblingElement()) {
    make_portable(*child, project);
  }
}

}  // namespace

std::string capture_cobertura(std::vector<ObjectCoverage> objects, const fs::path& project,
                              const GcovProgram& gcov) {
  const ScratchFolder scratch;
  const fs::path root = scratch.path() / "sources";
  const fs::path directory = scratch.path() / "objects";
  relocate_sources(objects, root);
  for (const auto& [index, object] : std::views::enumerate(objects))
    GcovInput(object, gcov.version).write(directory / std::to_string(index));

  const fs::path output = directory / "cobertura.xml";
  // Without these two, gcovr would obey the project's gcovr.cfg, and write gcov's files into the project.
  const fs::path settings = directory / "gcovr.cfg";
  write_file(settings, "");
  std::vector<std::string> arguments{"gcovr", "--config", settings, "--object-directory", directory};
  arguments.insert(arguments.end(),
                   {"--gcov-executable", gcov.path, "--root", root, "--xml=" + output.string(), directory});
  arguments.append_range(options_of_later_versions(directory));
  run_report_tool(arguments, directory);

  tinyxml2::XMLDocument document;
  if (document.LoadFile(output.c_str()) != tinyxml2::XML_SUCCESS || document.RootElement() == nullptr) {
    throw Error("gcovr wrote no readable Cobertura report ({}): check its installation",
                document.ErrorName());
  }
  make_portable(*document.RootElement(), project);
  // Compact, since GitLab reads at most 10 MiB.
  tinyxml2::XMLPrinter printer(nullptr, true);
  document.Print(&printer);
  return std::string(printer.CStr()) + '\n';
}

}  // namespace dart
