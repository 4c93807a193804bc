#include "engine/documents/catalogue.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "engine/gui/path.h"
#include "engine/support/hash.h"

namespace dart {
namespace {

void write_properties(const Properties& properties, XmlWriter& xml) {
  for (const auto& [property, value] : properties) xml.set_even_if_empty(name_of(property), value);
}

Properties read_properties(const XmlElement& element) {
  Properties properties;
  element.for_each_attribute([&](std::string_view name, std::string value) {
    if (name != "path" && name != "role" && name != "optional")
      properties.emplace_back(element.to_choice<Property>(name), std::move(value));
  });
  std::ranges::sort(properties);
  return properties;
}

WidgetPtr read_onto(const Widget* usual, const XmlElement& element) {
  auto widget = std::make_shared<Widget>(usual != nullptr ? *usual : Widget{element.required("path")});
  widget->role = element.choice<Role>("role", usual != nullptr ? std::optional(usual->role) : std::nullopt);
  for (const auto& [property, value] : read_properties(element)) widget->set(property, value);
  return widget;
}

}  // namespace

Catalogue::Catalogue(const Suite& suite) {
  // Tests come and go, but the shallowest step to show a widget stays the same.
  std::vector<std::tuple<bool, int, StepId, const Change*>> steps;
  std::vector<int> depths(suite.size());
  for (StepIndex index = 1; index < suite.size(); ++index) {
    const Step& step = suite[index];
    depths[index] = depths[step.parent] + 1;
    if (step.change && !step.change->shown.empty())
      steps.emplace_back(!step.part.empty(), depths[index], step.id, step.change.get());
  }
  std::ranges::sort(steps);
  std::map<std::string_view, std::pair<WidgetPtr, const Change*>> first;
  std::set<const Change*> done;
  for (const auto& [is_added, depth, id, change] : steps) {
    if (!done.insert(change).second) continue;
    for (const auto& widget : change->shown) {
      if (!first.try_emplace(widget->path, widget, change).second) continue;
      const auto parent = first.find(parent_of(widget->path));
      if (parent != first.end() && parent->second.second != change) optional_.insert(widget->path);
    }
  }
  for (const auto& [path, entry] : first) read_.push_back(entry.first);
  finish_reading();
}

void Catalogue::write_widget(const Widget& widget, XmlWriter& xml) const {
  xml.open("widget")
      .set("path", widget.path)
      .set("role", name_of(widget.role))
      .set_flag("optional", optional_.contains(widget.path));
  write_properties(widget.properties, xml);
  xml.close();
}

void Catalogue::read_widget(const XmlElement& element) {
  read_.push_back(read_onto(nullptr, element));
  if (element.flag("optional")) optional_.insert(read_.back()->path);
}

void Catalogue::finish_reading() { widgets_ = State(std::exchange(read_, {})); }

std::vector<WidgetPtr> Catalogue::companions_of(std::string_view path) const {
  std::vector<WidgetPtr> companions;
  std::vector<std::string_view> left_out;
  for (const auto& widget : widgets_.descendants(path)) {
    if (std::ranges::any_of(left_out, [&](std::string_view outer) { return is_within(widget->path, outer); }))
      continue;
    if (optional_.contains(widget->path)) {
      left_out.push_back(widget->path);
    } else {
      companions.push_back(widget);
    }
  }
  return companions;
}

std::vector<Catalogue::Line> Catalogue::lines_of(const Change& change) const {
  std::vector<Line> lines;
  for (const std::string& path : change.hidden) lines.push_back({"hide", path});
  const State shown(change.shown);
  std::set<std::string_view> implied;
  for (const auto& widget : change.shown) {
    const Widget* usual = widgets_.find(widget->path);
    const bool is_implied = implied.contains(widget->path);
    Line line{is_implied ? "with" : "show", widget->path,
              usual != nullptr && usual->role == widget->role ? "" : name_of(widget->role)};
    for_each_difference(usual != nullptr ? *usual : Widget(), *widget,
                        [&](Property property, std::string_view, std::string_view value) {
                          line.properties.emplace_back(property, value);
                        });
    if (!is_implied || !line.role.empty() || !line.properties.empty()) lines.push_back(std::move(line));
    if (is_implied) continue;
    std::vector<std::string_view> omitted;
    for (const auto& companion : companions_of(widget->path)) {
      if (std::ranges::any_of(omitted,
                              [&](std::string_view outer) { return is_within(companion->path, outer); }))
        continue;
      if (shown.find(companion->path) != nullptr) {
        implied.insert(companion->path);
      } else {
        lines.push_back({"without", omitted.emplace_back(companion->path)});
      }
    }
  }
  for (const auto& update : change.updated) lines.push_back({"set", update.path, "", update.properties});
  for (const Effect& effect : change.effects) lines.push_back({name_of(effect.kind).data(), effect.text});
  return lines;
}

std::string Catalogue::id_of(const Change& change) const {
  std::uint64_t hash = 0;
  for (const Line& line : lines_of(change)) {
    for (const std::string_view part : {std::string_view(line.element), line.subject, line.role})
      hash = hash_of(part, hash);
    for (const auto& [property, value] : line.properties)
      hash = hash_of(value, hash_of(name_of(property), hash));
  }
  return hexadecimal(hash, 12);
}

void Catalogue::write_change(const Change& change, std::string_view id, XmlWriter& xml) const {
  xml.open("change").set("id", id);
  for (const Line& line : lines_of(change)) {
    xml.open(line.element)
        .set(named<Effect::Kind>(line.element) ? "text" : "path", line.subject)
        .set("role", line.role);
    write_properties(line.properties, xml);
    xml.close();
  }
  xml.close();
}

ChangePtr Catalogue::read_change(const XmlElement& element) const {
  Change change;
  std::map<std::string, WidgetPtr> shown;
  for (const XmlElement& line : element.children()) {
    if (const auto effect = named<Effect::Kind>(line.name())) {
      change.effects.push_back({*effect, line.text("text")});
      continue;
    }
    const std::string path = line.required("path");
    if (line.name() == "hide") {
      change.hidden.push_back(path);
    } else if (line.name() == "set") {
      change.updated.push_back({path, read_properties(line)});
    } else if (line.name() == "without") {
      std::erase_if(shown, [&](const auto& entry) { return is_within(entry.first, path); });
    } else if (line.name() == "with" || line.name() == "show") {
      shown[path] = read_onto(widgets_.find(path), line);
      for (const auto& companion : line.name() == "show" ? companions_of(path) : std::vector<WidgetPtr>())
        shown.try_emplace(companion->path, companion);
    } else {
      line.reject_as_unknown();
    }
  }
  for (auto& [path, widget] : shown) change.shown.push_back(std::move(widget));
  std::ranges::sort(change.hidden);
  std::ranges::sort(change.updated, {}, &Change::Update::path);
  std::ranges::sort(change.effects);
  return intern(std::move(change));
}

}  // namespace dart
