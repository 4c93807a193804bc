#include "dart-ci/configuration/yaml_file.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <boost/locale/encoding_utf.hpp>
#include <format>
#include <map>
#include <sstream>

#include <algorithm>
#include <ranges>
#include <span>
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/text.h"

namespace dart {
namespace {

namespace fs = std::filesystem;
using Kind = YamlNode::Kind;

constexpr std::size_t largest_file = 1 << 20;
constexpr std::size_t largest_tree = 32 << 20;
constexpr std::size_t deepest_nesting = 32;

[[noreturn]] void fail(const fs::path& file, int line, std::string_view problem) {
  throw Error("{}:{}: {}", file.string(), line, problem);
}

std::size_t bytes_in(const YamlNode& node) {
  std::size_t bytes = sizeof(node) + node.text.size();
  for (const YamlNode& key : node.keys) bytes += bytes_in(key);
  for (const YamlNode& child : node.children) bytes += bytes_in(child);
  return bytes;
}

// yaml-cpp's own tree accepts duplicate keys and cycles, and cannot stop a document part of the way through.
class TreeBuilder : public YAML::EventHandler {
 public:
  explicit TreeBuilder(fs::path file) : file_(std::move(file)) {}

  YamlNode take_root() { return std::move(root_); }
  // Where the last text started, which is the best clue to a quotation mark that is never closed.
  [[nodiscard]] int last_line() const { return last_line_; }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // At a stray comma, yaml-cpp reports empty documents for ever.
    if (mark.pos == document_start_)
      fail(file_, mark.line + 1, "this is not valid YAML: remove the stray comma");
    document_start_ = mark.pos;
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add({.kind = Kind::nothing, .line = mark.line + 1}, anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    last_line_ = mark.line + 1;
    if (text.find('\0') != std::string::npos || boost::locale::conv::utf_to_utf<char>(text) != text) {
      fail(file_, last_line_, quote(first_bytes(text, 60)) + " is not UTF-8 text: save the file as UTF-8");
    }
    const bool unquoted = tag == "?";
    if (unquoted && (text.starts_with("“") || text.starts_with("‘"))) {
      fail(file_, last_line_, "YAML does not know curly quotation marks: write \" or '");
    }
    if (!unquoted && tag != "!" && tag != "tag:yaml.org,2002:str") {
      fail(file_, last_line_, "the tag " + quote(tag) + " has no meaning here: put the value in quotes");
    }
    add({.kind = Kind::text, .line = last_line_, .text = text}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) fail(file_, mark.line + 1, "this alias is inside its own anchor: remove it");
    add(copy_of(found->second, mark.line + 1), YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open({.kind = Kind::list, .line = mark.line + 1}, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open({.kind = Kind::mapping, .line = mark.line + 1}, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Collection {
    YamlNode node;
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::map<std::string, int> key_lines;
  };

  YamlNode copy_of(const YamlNode& node, int line) {
    copied_bytes_ += bytes_in(node);
    if (copied_bytes_ > largest_tree)
      fail(file_, line, "the aliases expand to over 32 MB: use fewer of them");
    return node;
  }

  void open(YamlNode node, YAML::anchor_t anchor) {
    if (open_.size() == deepest_nesting)
      fail(file_, node.line, "this is nested too deeply: check the brackets");
    open_.push_back({std::move(node), anchor});
  }

  // The mapping's own keys win over merged ones, and an earlier merged mapping over a later one.
  void apply_merge_key(YamlNode& mapping) const {
    const auto index = std::ranges::find(mapping.keys, "<<", &YamlNode::text) - mapping.keys.begin();
    if (index == std::ssize(mapping.keys)) return;
    YamlNode merged = std::move(mapping.children[index]);
    mapping.keys.erase(mapping.keys.begin() + index);
    mapping.children.erase(mapping.children.begin() + index);
    for (YamlNode& source : merged.kind == Kind::list ? std::span(merged.children) : std::span(&merged, 1)) {
      if (source.kind != Kind::mapping)
        fail(file_, merged.line, "a merge key (<<) needs a mapping or a list of mappings: correct its alias");
      for (auto [key, value] : std::views::zip(source.keys, source.children)) {
        if (std::ranges::contains(mapping.keys, key.text, &YamlNode::text)) continue;
        mapping.keys.push_back(std::move(key));
        mapping.children.push_back(std::move(value));
      }
    }
  }

  void close() {
    Collection finished = std::move(open_.back());
    open_.pop_back();
    apply_merge_key(finished.node);
    add(std::move(finished.node), finished.anchor);
  }

  void add(YamlNode node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = copy_of(node, node.line);
    if (open_.empty()) return set_root(std::move(node));
    YamlNode& parent = open_.back().node;
    if (parent.kind == Kind::mapping && parent.keys.size() == parent.children.size()) {
      return add_key(std::move(node));
    }
    // yaml-cpp places an empty value at whatever follows it.
    if (parent.kind == Kind::mapping && node.kind == Kind::nothing) node.line = parent.keys.back().line;
    parent.children.push_back(std::move(node));
  }

  void add_key(YamlNode key) {
    if (key.kind != Kind::text) fail(file_, key.line, "a key must be text: put it in quotes");
    const auto [first, is_new] = open_.back().key_lines.emplace(key.text, key.line);
    if (!is_new) {
      fail(file_, key.line,
           std::format("the key {} is already on line {}: join the two", quote(key.text), first->second));
    }
    open_.back().node.keys.push_back(std::move(key));
  }

  void set_root(YamlNode node) {
    if (node.kind == Kind::nothing) return;
    if (root_.kind != Kind::nothing) {
      fail(file_, node.line,
           "a second YAML document starts here: remove the `---`, or check the indentation");
    }
    root_ = std::move(node);
  }

  fs::path file_;
  YamlNode root_;
  std::vector<Collection> open_;
  std::map<YAML::anchor_t, YamlNode> anchors_;
  std::size_t copied_bytes_ = 0;
  int document_start_ = -1;
  int last_line_ = 1;
};

// These get a message from yaml-cpp that hides the cause, or none.
void check_lines(const fs::path& file, std::string_view text) {
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>") || trim(line) == "=======") {
      fail(file, number, "this is a merge-conflict marker: resolve the conflict");
    }
    if (line.starts_with("```")) fail(file, number, "this is a fence of Markdown: remove the line");
    const std::size_t content = line.find_first_not_of(" \t");
    if (content == std::string_view::npos || line[content] == '#') continue;
    if (line.find('\t') < content) fail(file, number, "this line is indented with a tab: YAML needs spaces");
    if (line.substr(content).starts_with("\u00a0") || line.find(":\u00a0") < line.find_first_of("\"'#")) {
      fail(file, number, "this line has a no-break space where YAML needs a plain one: retype it");
    }
  }
}

std::string text_of(const fs::path& file) {
  std::error_code unreadable;  // read_file says why
  if (fs::exists(file, unreadable) && !fs::is_regular_file(file, unreadable)) {
    throw Error("{} is not a file: name a configuration file, such as dart-ci.yml", file.string());
  }
  if (fs::file_size(file, unreadable) > largest_file && !unreadable) {
    fail(file, 1, "the file is over 1 MB: check that it is the configuration");
  }
  std::string text = read_file(file);
  // Text with zero bytes is UTF-16 or UTF-32, which yaml-cpp decodes.
  if (text.find('\0') != std::string::npos) return text;
  replace_all(text, "\r\n", "\n");
  replace_all(text, "\r", "\n");
  check_lines(file, text);
  // Without a last line, yaml-cpp lets an unclosed quotation mark swallow the rest of the file.
  return text + "\n#";
}

std::string_view remedy_for(std::string_view problem) {
  if (problem.starts_with(YAML::ErrorMsg::UNKNOWN_ANCHOR) || problem == YAML::ErrorMsg::ALIAS_NOT_FOUND) {
    return "put a pattern that starts with * in quotes";
  }
  if (problem.starts_with(YAML::ErrorMsg::INVALID_ESCAPE))
    return "put text with a backslash in single quotes";
  return "check the indentation, brackets and quotes on this line and the one before";
}

}  // namespace

YamlNode read_yaml_file(const fs::path& file) {
  std::istringstream stream(text_of(file));
  TreeBuilder builder(file);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR) {
      fail(file, builder.last_line(), "a quotation mark on or after this line is never closed: add another");
    }
    fail(file, error.mark.line + 1,
         std::format("this is not valid YAML ({}): {}", printable(error.msg), remedy_for(error.msg)));
  }
  return builder.take_root();
}

}  // namespace dart
