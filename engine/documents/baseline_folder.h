#pragma once

#include <filesystem>

#include "engine/documents/baseline_documents.h"

namespace dart {

// Whether a file's content is in one of dart-ci's formats, by its start.
bool is_own_document(std::string_view content);

// The documents in a baseline's folder; none if there is no baseline. Other files are the user's.
Documents load_documents(const std::filesystem::path& folder);

// Replaces them. Whenever this is interrupted, the folder is wholly old or wholly new. The user's files stay.
// `scratch` is an empty folder on the same file system, which the caller removes.
void store_documents(const std::filesystem::path& folder, const Documents& documents,
                     const std::filesystem::path& scratch);

}  // namespace dart
