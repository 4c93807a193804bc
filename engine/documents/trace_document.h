#pragma once

#include <filesystem>
#include <string>

#include "engine/trace/trace.h"

namespace dart {

std::string trace_document(const Trace& trace);
Trace read_trace_document(const std::filesystem::path& file);

}  // namespace dart
