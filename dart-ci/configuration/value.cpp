#include "dart-ci/configuration/value.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <format>

#include "dart-ci/configuration/shell_words.h"
#include "dart-ci/configuration/suggestion.h"
#include "engine/support/text.h"

namespace dart {
namespace {

namespace fs = std::filesystem;
using Kind = YamlNode::Kind;

std::string describe(const YamlNode& node) {
  constexpr std::size_t longest_quotation = 80;
  if (node.kind == Kind::text) return quote(first_bytes(node.text, longest_quotation));
  if (node.kind == Kind::list) return "a list";
  return node.kind == Kind::mapping ? "`key: value` pairs" : "nothing";
}

}  // namespace

fs::path project_folder_of(const fs::path& file) { return fs::canonical(fs::absolute(file).parent_path()); }

std::string Value::place() const {
  return std::format("{}:{}{}{}", file_->string(), node_->line, name_.empty() ? "" : ": ", printable(name_));
}

void Value::fail(std::string_view problem) const { throw Error("{}: {}", place(), problem); }

void Value::fail_as_not(std::string_view expected) const {
  fail(std::format("found {}, but expected {}", describe(*node_), expected));
}

std::vector<std::pair<Value, Value>> Value::entries() const {
  if (!is_empty() && node_->kind != Kind::mapping)
    fail_as_not("`key: value` pairs, with a space after the colon");
  std::vector<std::pair<Value, Value>> entries;
  for (std::size_t index = 0; index < node_->keys.size(); ++index) {
    const YamlNode& key = node_->keys[index];
    entries.emplace_back(Value(*file_, key, name_), Value(*file_, node_->children[index],
                                                          name_.empty() ? key.text : name_ + "." + key.text));
  }
  return entries;
}

std::vector<Value> Value::items() const {
  if (node_->kind == Kind::text || node_->kind == Kind::mapping) return {*this};
  std::vector<Value> items;
  for (const YamlNode& child : node_->children) items.emplace_back(*file_, child, name_);
  return items;
}

const std::string& Value::text() const {
  if (node_->kind != Kind::text) fail_as_not("text: put it in quotes");
  return node_->text;
}

bool Value::flag() const {
  constexpr auto truths = std::to_array<std::string_view>({"true", "True", "TRUE", "yes", "on"});
  constexpr auto falsehoods = std::to_array<std::string_view>({"false", "False", "FALSE", "no", "off"});
  if (std::ranges::count(truths, node_->text) != 0) return true;
  if (std::ranges::count(falsehoods, node_->text) != 0) return false;
  return choice(std::array{truths.front(), falsehoods.front()}) == 0;
}

std::uint64_t Value::count(std::string_view expected) const {
  const std::string_view digits = node_->text;
  std::uint64_t count = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), count);
  if (error != std::errc{} || end != digits.end()) fail_as_not(expected);
  return count;
}

std::size_t Value::choice(std::span<const std::string_view> choices) const {
  const auto found = std::ranges::find(choices, node_->text);
  if (found == choices.end())
    fail(std::format("found {}. {}", describe(*node_), suggest(node_->text, choices)));
  return found - choices.begin();
}

std::vector<std::string> Value::words() const {
  return node_->kind == Kind::text ? parsed(split_shell_words) : list(&Value::text);
}

std::vector<std::string> Value::command() const {
  std::vector<std::string> command = words();
  if (command.empty() || command.front().empty()) fail("no program is named: write [PROGRAM, ARGUMENT, ...]");
  if (command.front().find('/') != std::string::npos) command.front() = resolve(command.front());
  return command;
}

fs::path Value::resolve(const std::string& written) const {
  const char* home = std::getenv("HOME");
  const bool in_home = home != nullptr && written.starts_with("~/");
  const fs::path path =
      (project_folder_of(*file_) / (in_home ? home + written.substr(1) : written)).lexically_normal();
  return path.has_filename() ? path : path.parent_path();
}

fs::path Value::path() const {
  if (text().empty()) fail_as_not("a path");
  fs::path path = resolve(text());
  std::error_code error;
  if (!fs::exists(fs::status(path, error))) {
    fail(std::format("cannot find {} ({}). Paths are relative to this file", quote(path.string()),
                     error.message()));
  }
  return path;
}

fs::path Value::file() const {
  fs::path file = path();
  if (!fs::is_regular_file(file)) fail(quote(file.string()) + " is not a file: name a file");
  return file;
}

fs::path Value::folder() const {
  fs::path folder = path();
  if (!fs::is_directory(folder)) fail(quote(folder.string()) + " is not a folder: name a folder");
  return folder;
}

}  // namespace dart
