#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace dart {

std::string read_file(const std::filesystem::path& file);

// Creates the file's folder if need be. Throws unless every byte was written.
void write_file(const std::filesystem::path& file, std::string_view content);

// Throws for the present `errno`. A file that was begun is removed, so that a part cannot pass for the whole.
[[noreturn]] void fail_to_write(const std::filesystem::path& file, bool is_begun);

}  // namespace dart
