#include <tinyxml2.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <format>

#include "engine/model/languages/diagram.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/text.h"

// yEd's GraphML. All that GraphWalker needs is in the text of the labels.
namespace dart::model {
namespace {

using tinyxml2::XMLElement;

// Takes a label apart from the front.
class Label {
 public:
  Label(std::string text, std::string place) : text_(std::move(text)), place_(std::move(place)) {}

  [[nodiscard]] bool is_done() { return (rest_ = trim(rest_)).empty(); }

  bool take(std::string_view start) {
    if (is_done() || !rest_.starts_with(start)) return false;
    rest_.remove_prefix(start.size());
    return true;
  }

  // `WORD:` or `WORD=`, with any spaces.
  bool take_field(std::string_view word) {
    const std::string_view before = rest_;
    if (take(word) && (take(":") || take("="))) return true;
    rest_ = before;
    return false;
  }

  std::string take_name() {
    const auto is_in_name = [](unsigned char byte) {
      return std::isalnum(byte) != 0 || byte == '_' || byte == '.' || byte == '$' || byte > 127;
    };
    if (is_done() || std::isdigit(static_cast<unsigned char>(rest_.front())) != 0) fail();
    std::string name = take_bytes(std::ranges::find_if_not(rest_, is_in_name) - rest_.begin());
    if (name.empty()) fail();
    return name;
  }

  double take_number() {
    double number = 0;
    if (is_done()) fail();
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), number);
    if (error != std::errc()) fail();
    rest_.remove_prefix(end - rest_.begin());
    return number;
  }

  // Up to the bracket that closes the one just taken.
  std::string take_guard() {
    int depth = 1;
    const auto* close = std::ranges::find_if(rest_, [&](char byte) {
      return (depth += byte == '[' ? 1 : byte == ']' ? -1 : 0) == 0;
    });
    if (close == rest_.end()) fail();
    std::string guard = take_bytes(close - rest_.begin());
    take("]");
    return guard;
  }

  // Up to the next field, which can begin only after a semicolon or on a new line.
  std::string take_actions() {
    std::size_t end = rest_.find_first_of(";\n");
    while (end != std::string_view::npos && !begins_field(rest_.substr(end + 1)))
      end = rest_.find_first_of(";\n", end + 1);
    return take_bytes(end == std::string_view::npos ? rest_.size() : end + 1);
  }

  // The fields that vertices and edges both have.
  bool take_shared_field(Diagram::Element& element) {
    if (take_field("REQTAG")) {
      const std::string tags = take_bytes(std::min(rest_.find('\n'), rest_.size()));
      for (const std::string_view tag : split(tags, ',')) {
        if (!trim(tag).empty()) element.requirements.emplace_back(trim(tag));
      }
    } else if (take("/")) {
      element.actions.push_back(take_actions());
    } else if (take("BLOCKED")) {
      element.is_blocked = true;
    } else {
      return false;
    }
    return true;
  }

  [[noreturn]] void fail() const {
    throw Error(
        "{}: the label {} cannot be read from {} on. Write `name [guard] / action;` on an edge, or `name "
        "SHARED:state` on a vertex. A name begins with a letter and has no spaces",
        place_, quote(first_bytes(text_, 200)), quote(first_bytes(rest_, 40)));
  }

 private:
  static bool begins_field(std::string_view text) {
    Label label{std::string(first_bytes(trim(text), 40)), ""};
    return label.take("BLOCKED") || label.take("[") ||
           std::ranges::any_of(std::array{"REQTAG", "SHARED", "INIT", "weight", "dependency"},
                               [&](const char* word) { return label.take_field(word); });
  }

  std::string take_bytes(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return std::string(trim(taken));
  }

  std::string text_;
  std::string place_;
  std::string_view rest_ = text_;
};

std::string_view local_name(const XMLElement& element) {
  const std::string_view name = element.Name();
  return name.substr(name.find(':') + 1);
}

// The descendants of that name, but not those inside another.
void collect(const XMLElement& parent, std::string_view name, std::vector<const XMLElement*>& found) {
  for (const auto* child = parent.FirstChildElement(); child != nullptr;
       child = child->NextSiblingElement()) {
    if (local_name(*child) == name) {
      found.push_back(child);
    } else {
      collect(*child, name, found);
    }
  }
}

std::vector<const XMLElement*> descendants(const XMLElement& parent, std::string_view name) {
  std::vector<const XMLElement*> found;
  collect(parent, name, found);
  return found;
}

class GraphmlReader {
 public:
  explicit GraphmlReader(const std::filesystem::path& file)
      : diagram_{.name = file.stem(), .place = file.string()} {}

  Diagram read(const XMLElement& root) {
    read_nodes(root);
    for (const XMLElement* edge : descendants(root, "edge")) read_edge(*edge);
    if (diagram_.vertices.empty()) throw Error("{}: the graph has no vertices", diagram_.place);
    if (!start_vertex_.empty() && diagram_.start.empty())
      throw Error("{}: no edge leaves the vertex Start: draw one", diagram_.place);
    return std::move(diagram_);
  }

 private:
  [[nodiscard]] std::string place_of(const XMLElement& element) const {
    return std::format("{}:{}", diagram_.place, element.GetLineNum());
  }

  std::string attribute(const XMLElement& element, const char* name) const {
    const char* value = element.Attribute(name);
    if (value == nullptr) throw Error("{}: <{}> has no {}", place_of(element), local_name(element), name);
    return value;
  }

  [[nodiscard]] Label label_of(const XMLElement& element, std::string_view name) const {
    std::string text;
    const auto labels = descendants(element, name);
    for (const XMLElement* label : labels)
      text.append(label->GetText() == nullptr ? "" : label->GetText()).append("\n");
    return {std::string(trim(text)), place_of(labels.empty() ? element : *labels.front())};
  }

  void read_nodes(const XMLElement& parent) {
    for (const XMLElement* node : descendants(parent, "node")) {
      if (!descendants(*node, "graph").empty()) {
        read_nodes(*node);  // a group
      } else if (descendants(*node, "UMLNoteNode").empty()) {
        read_vertex(*node);
      } else {
        comments_.push_back(attribute(*node, "id"));
      }
    }
  }

  void read_vertex(const XMLElement& node) {
    Diagram::Vertex vertex{{.id = attribute(node, "id"), .place = place_of(node)}};
    for (Label label = label_of(node, "NodeLabel"); !label.is_done();) {
      if (label.take_field("SHARED")) {
        vertex.shared_state = label.take_name();
      } else if (label.take_field("INIT")) {
        diagram_.actions.push_back(label.take_actions());
      } else if (!label.take_shared_field(vertex)) {
        if (!vertex.name.empty()) label.fail();
        vertex.name = label.take_name();
      }
    }
    if (vertex.name != "Start" && vertex.name != "START" && vertex.name != "start") {
      diagram_.vertices.push_back(std::move(vertex));
    } else if (!std::exchange(start_vertex_, vertex.id).empty()) {
      throw Error("{}: this is a second vertex Start: remove one", vertex.place);
    }
  }

  void read_edge(const XMLElement& element) {
    Diagram::Edge edge{{.id = attribute(element, "id"), .place = place_of(element)},
                       attribute(element, "source"),
                       attribute(element, "target")};
    if (std::ranges::count(comments_, edge.source) + std::ranges::count(comments_, edge.target) > 0) return;
    for (Label label = label_of(element, "EdgeLabel"); !label.is_done();) {
      if (label.take("[")) {
        edge.guard = label.take_guard();
      } else if (label.take_field("weight")) {
        edge.weight = label.take_number();
      } else if (label.take_field("dependency")) {
        edge.dependency = label.take_number();
      } else if (!label.take_shared_field(edge)) {
        if (!edge.name.empty()) label.fail();
        edge.name = label.take_name();
      }
    }
    if (edge.target == start_vertex_) throw Error("{}: no edge may lead to the vertex Start", edge.place);
    if (edge.source == start_vertex_) {
      edge.source.clear();
      if (!std::exchange(diagram_.start, edge.id).empty())
        throw Error("{}: this is a second edge from the vertex Start: remove one", edge.place);
    }
    diagram_.edges.push_back(std::move(edge));
  }

  Diagram diagram_;
  std::string start_vertex_;
  std::vector<std::string> comments_;
};

}  // namespace

Diagram read_graphml(const std::filesystem::path& file) {
  const std::string content = read_file(file);
  tinyxml2::XMLDocument document;
  if (document.Parse(content.data(), content.size()) != tinyxml2::XML_SUCCESS) {
    throw Error("{}:{}: this is not XML in UTF-8 ({}). Save it again from yEd", file.string(),
                std::max(document.ErrorLineNum(), 1), document.ErrorName());
  }
  const XMLElement* root = document.RootElement();
  if (root == nullptr || local_name(*root) != "graphml")
    throw Error("{}: this is not GraphML: its root must be <graphml>", file.string());
  return GraphmlReader(file).read(*root);
}

}  // namespace dart::model
