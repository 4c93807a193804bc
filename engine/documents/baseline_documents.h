#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "engine/suite/baseline.h"

namespace dart {

// File contents, by their path in a folder.
using Documents = std::map<std::string, std::string>;

// gui.xml and suite.xml, each with a folder of parts, one for each component.
Documents baseline_documents(const Baseline& baseline);
// `folder` is for messages.
Baseline read_baseline(const Documents& documents, const std::filesystem::path& folder);

// The same for equal documents, whichever line ends they have.
std::string digest_of(const Documents& documents);

// The two as single files, for the stages.
std::string gui_document(const GuiModel& gui, const Suite& with_widgets);
std::string suite_document(const Suite& suite);
GuiModel read_gui_document(const std::filesystem::path& file);
Suite read_suite_document(const std::filesystem::path& file);

}  // namespace dart
