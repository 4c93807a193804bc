
#include <algorithm>
#include <format>

#include "dart-ci/configuration/steps.h"
#include "dart-ci/configuration/suggestion.h"
#include "dart-ci/model/sections.h"
#include "engine/support/names.h"
#include "engine/support/text.h"

namespace dart {
namespace {

namespace fs = std::filesystem;
using model::GuiTable;
using model::Template;
using model::Translation;

// `Main/Display:text`.
GuiTable::Reading read_property(std::string_view text, const Value& value) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos || colon == 0)
    value.fail(
        std::format("found {}, but expected a widget and a property, as in Main/Display:text", quote(text)));
  const std::string_view property = trim(text.substr(colon + 1));
  if (property != "exists" && !named<Property>(property)) {
    std::vector<std::string_view> names(property_names.begin(), property_names.end());
    names.emplace_back("exists");
    value.fail(std::format("{} is no property. {}", quote(property), suggest(property, names)));
  }
  return {std::string(trim(text.substr(0, colon))), named<Property>(property)};
}

GuiTable::Reading read_reading(const Value& value) {
  if (value.kind() != YamlNode::Kind::mapping) return read_property(value.text(), value);
  GuiTable::Reading reading;
  read_keys(value, {{"from", [&](auto& from) { reading = read_property(from.text(), from); }, true},
                    {"convert", [&](auto& convert) { reading.convert = read_source(convert); }}});
  return reading;
}

// An event, or `expect Main/Display:text "0"`. Without a text, a flag is expected to be true.
GuiTable::Action read_action(const Value& value) {
  constexpr std::string_view expect = "expect ";
  if (!value.text().starts_with(expect)) return {read_step(value)};
  const std::string_view rest = trim(std::string_view(value.text()).substr(expect.size()));
  const std::size_t text = rest.find(" \"");
  if (text != std::string_view::npos && (!rest.ends_with('"') || text + 2 == rest.size()))
    value.fail("the text has no closing quotation mark");
  return {
      .reading = read_property(rest.substr(0, text), value),
      .expected = text == std::string_view::npos ? std::string(flag_set) : unquote(rest.substr(text + 1))};
}

// A mapping of anything, read into a map.
template <typename Map, typename Read>
auto rows_of(Map& map, Read read) {
  return [&map, read](const Value& mapping) {
    for (const auto& [key, value] : mapping.entries()) map[key.text()] = read(value);
  };
}

void read_gui(const Value& section, TestingInterface& interface) {
  GuiTable& table = interface.table.emplace(GuiTable{section.place()});
  read_keys(section, {{"application", [&](auto& value) { interface.application = value.command(); }},
                      {"stimuli",
                       rows_of(table.stimuli, [](const Value& row) { return row.list(read_action); }), true},
                      {"variables", rows_of(table.variables, read_reading)}});
}

Template built_in_template(const Value& name) {
  return name.choice(model::built_in_templates) == 0 ? model::googletest_template() : model::shell_template();
}

Template read_template(const Value& name) {
  if (name.text().find_first_of("./") == std::string::npos) return built_in_template(name);
  const fs::path file = proximate(name.file());
  const YamlNode root = read_yaml_file(file);
  const Value mapping(file, root);
  Template parts;
  std::vector<Key> keys{
      {"based-on", [&](const Value& value) { parts = built_in_template(value); }},
      {"quoting", [&](const Value& value) { parts.quoting = value.choice<Template::Quoting>(); }}};
  const auto all =
      std::to_array<std::pair<std::string_view, std::string*>>({{"file", &parts.file},
                                                                {"test", &parts.test},
                                                                {"routine", &parts.routine},
                                                                {"step", &parts.step},
                                                                {"call", &parts.call},
                                                                {"outcome", &parts.outcome},
                                                                {"comparison", &parts.comparison},
                                                                {"follow", &parts.follow},
                                                                {"stop", &parts.stop},
                                                                {"reading", &parts.reading},
                                                                {"check", &parts.check}});
  for (const auto& [key, part] : all)
    keys.push_back({key, [text = part](const Value& value) { *text = value.text(); }});
  read_keys(mapping, keys);
  // With a part left out, the tests would pass without checking what it does.
  for (const auto& [key, part] : all) {
    if (part->empty()) mapping.fail(std::format("`{}` is missing: add it, or `based-on`", key));
  }
  return parts;
}

Translation read_translation(const Value& name, const Value& section) {
  Translation code{name.text(), section.place()};
  bool has_template = false;
  const auto choose_template = [&](const Value& value) {
    code.parts = read_template(value);
    has_template = true;
  };
  read_keys(section, {{"template", choose_template},
                      {"prologue", [&](auto& value) { code.prologue = read_lines(value); }},
                      {"fixture", [&](auto& value) { code.fixture = read_lines(value); }},
                      {"teardown", [&](auto& value) { code.teardown = read_lines(value); }},
                      {"stimuli", rows_of(code.stimuli, read_lines), true},
                      {"variables", rows_of(code.variables, read_lines)},
                      {"checks", rows_of(code.checks, read_lines)}});
  if (!has_template) code.parts = built_in_template(name);
  return code;
}

}  // namespace

std::string read_lines(const Value& value) {
  std::string text;
  for (const Value& item : value.items()) text += item.text() + '\n';
  return std::string(trim(text));
}

std::vector<std::string> with_absolute_paths(std::vector<std::string> command, const fs::path& folder) {
  for (std::size_t index = 1; index < command.size(); ++index) {
    const fs::path path = (folder / command[index]).lexically_normal();
    std::error_code not_a_path;
    if (is_regular_file(path, not_a_path) ||
        (command[index].find('/') != std::string::npos && exists(path, not_a_path)))
      command[index] = path;
  }
  return command;
}

std::vector<Key> interface_keys(TestingInterface& interface, const fs::path& file) {
  const auto read_driver = [&interface, folder = project_folder_of(file)](const Value& value) {
    interface.driver = with_absolute_paths(value.command(), folder);
  };
  const auto read_translations = [&interface](const Value& mapping) {
    for (const auto& [name, section] : mapping.entries())
      interface.translations[name.text()] = read_translation(name, section);
  };
  return {{"driver", read_driver},
          {"gui", [&interface](const Value& value) { read_gui(value, interface); }},
          {"checks", rows_of(interface.checks, read_source)},
          {"translations", read_translations}};
}

}  // namespace dart
