#include <nlohmann/json.hpp>

#include <format>

#include "engine/model/languages/diagram.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/text.h"

namespace dart::model {
namespace {

using Json = nlohmann::json;

// An object of the file, whose members are read as one type or fail with its place.
class Object {
 public:
  Object(const Json& json, std::string place) : json_(json), place_(std::move(place)) {
    if (!json.is_object()) throw Error("{}: found {}, but expected an object", place_, json.type_name());
  }

  [[nodiscard]] const std::string& place() const { return place_; }

  [[nodiscard]] const Json& member(const char* key, bool (Json::*is_right)() const noexcept,
                                   std::string_view expected) const {
    static const Json nothing;
    const auto found = json_.find(key);
    if (found == json_.end() || found->is_null()) return nothing;
    if (!((*found).*is_right)())
      throw Error("{}: \"{}\" is {}, but must be {}", place_, key, found->type_name(), expected);
    return *found;
  }

  [[nodiscard]] const Json& list(const char* key) const { return member(key, &Json::is_array, "a list"); }

  [[nodiscard]] std::string text(const char* key) const {
    const Json& found = member(key, &Json::is_string, "text in quotes");
    return found.is_null() ? "" : std::string(trim(found.get_ref<const std::string&>()));
  }

  [[nodiscard]] double number(const char* key) const {
    const Json& found = member(key, &Json::is_number, "a number");
    return found.is_null() ? 0 : found.get<double>();
  }

  [[nodiscard]] std::vector<std::string> texts(const char* key) const {
    std::vector<std::string> texts;
    for (const Json& item : list(key)) {
      if (!item.is_string()) throw Error("{}: \"{}\" must be a list of texts in quotes", place_, key);
      const std::string_view text = trim(item.get_ref<const std::string&>());
      if (!text.empty()) texts.emplace_back(text);
    }
    return texts;
  }

  // Editors write `properties` as an object, or as an empty list.
  [[nodiscard]] bool is_blocked() const {
    const auto properties = json_.find("properties");
    if (properties == json_.end() || !properties->contains("blocked")) return false;
    const Json& blocked = properties->at("blocked");
    return blocked == true || blocked == "true";
  }

 private:
  const Json& json_;
  std::string place_;
};

Object element_object(const Json& json, const Diagram& diagram, std::string_view kind, std::size_t index) {
  const std::string id =
      Object(json, std::format("{}, {} number {}", diagram.place, kind, index + 1)).text("id");
  if (id.empty()) throw Error("{}: {} number {} has no \"id\": add one", diagram.place, kind, index + 1);
  return {json, std::format("{}, {} {}", diagram.place, kind, printable(id))};
}

Diagram::Element read_element(const Object& object) {
  return {object.text("id"),       object.text("name"),          object.place(),
          object.texts("actions"), object.texts("requirements"), object.is_blocked()};
}

Diagram read_diagram(const Json& json, const std::filesystem::path& file, std::size_t index) {
  Diagram diagram{.name = Object(json, std::format("{}: model {}", file.string(), index + 1)).text("name")};
  if (diagram.name.empty())
    diagram.name = file.stem().string() + (index == 0 ? "" : std::to_string(index + 1));
  const Object model(json,
                     diagram.place = std::format("{}: model {}", file.string(), printable(diagram.name)));
  diagram.generator = model.text("generator");
  diagram.start = model.text("startElementId");
  diagram.actions = model.texts("actions");
  diagram.requirements = model.texts("requirements");
  diagram.predefined_path = model.texts("predefinedPathEdgeIds");
  for (const Json& item : model.list("vertices")) {
    const Object vertex = element_object(item, diagram, "vertex", diagram.vertices.size());
    diagram.vertices.push_back({read_element(vertex), vertex.text("sharedState")});
  }
  for (const Json& item : model.list("edges")) {
    const Object edge = element_object(item, diagram, "edge", diagram.edges.size());
    diagram.edges.push_back({read_element(edge), edge.text("sourceVertexId"), edge.text("targetVertexId"),
                             edge.text("guard"), edge.number("weight"), edge.number("dependency")});
  }
  return diagram;
}

Json parse(const std::filesystem::path& file) {
  try {
    return Json::parse(read_file(file), nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw Error("{}: this is not JSON in UTF-8: {}", file.string(),
                printable(first_bytes(message.substr(message.find("] ") + 2), 300)));
  }
}

}  // namespace

std::vector<Diagram> read_graphwalker_json(const std::filesystem::path& file) {
  const Json json = parse(file);
  const Object root(json, file.string());
  std::vector<Diagram> diagrams;
  for (const Json& model : root.list("models"))
    diagrams.push_back(read_diagram(model, file, diagrams.size()));
  if (diagrams.empty()) {
    throw Error("{}: this is not a GraphWalker model: it needs a \"models\" list, with at least one model",
                file.string());
  }
  const Json& seed = root.member("seed", &Json::is_number_integer, "a whole number");
  if (!seed.is_null()) diagrams.front().seed = seed.get<std::uint64_t>();
  return diagrams;
}

}  // namespace dart::model
