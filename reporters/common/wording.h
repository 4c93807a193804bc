#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace dart {

// "40ms", "1.4s", "48s", "2m 05s", "1h 20m".
std::string duration_text(double seconds);

// "12.3%". Only nothing is 0.0%, and only everything is 100.0%.
std::string percent_text(std::uint64_t part, std::uint64_t whole);

// A count of sequences, which may have saturated.
std::string sequences_text(std::uint64_t count);

std::string upper_case(std::string_view text);

// Printable text without line breaks, which ends in "..." if it had more than `limit` bytes.
std::string one_line(std::string_view text, std::size_t limit = 400);

// Printable text in which no CI system finds a command. One character of each marker becomes `\xNN`.
std::string log_safe(std::string_view text);

// Relative to the working folder if it is inside it: shorter, and the only form that GitLab can attach.
std::string shown_path(const std::filesystem::path& path);

}  // namespace dart
