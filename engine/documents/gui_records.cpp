#include "engine/documents/gui_records.h"

#include <algorithm>
#include <iterator>

#include "engine/gui/path.h"
#include "engine/settings.h"
#include "engine/support/hash.h"

namespace dart {
namespace {

using InitialEvents = std::map<std::string, std::vector<Event>>;

constexpr int longest_chain = 1000;

Event default_start() { return {Verb::start, default_scenario}; }

InitialEvents initial_events(const GuiModel& gui) {
  InitialEvents initial;
  for (const auto& [event, known] : gui.events) {
    if (known.initial) initial[known.component].push_back(event);
  }
  return initial;
}

// The last event of the reach that was itself ripped there, and how many steps that covers.
std::pair<Event, std::size_t> leading_event(const GuiModel& gui, const Sequence& reach) {
  for (std::size_t length = reach.size(); length > 1; --length) {
    const GuiEvent* known = gui.find(reach[length - 1]);
    if (known != nullptr && std::ranges::equal(known->reach, std::span(reach).first(length - 1)))
      return {reach[length - 1], length};
  }
  return {Event(), !reach.empty() && reach.front() == default_start() ? 1 : 0};
}

// What could be done just before the event, as far as the events that lead to it tell.
const std::vector<Event>& events_before(const GuiModel& gui, const GuiEvent& known, InitialEvents& initial) {
  for (const GuiEvent* earlier = &known;
       (earlier = gui.find(leading_event(gui, earlier->reach).first)) != nullptr;) {
    if (earlier->component != known.component) break;
    if (!earlier->follows.empty()) return earlier->follows;
  }
  return initial[known.component];
}

void write_each(XmlWriter& xml, const char* element, std::span<const Event> events) {
  for (const Event event : events) xml.open(element).set("event", event.id()).close();
}

void write_event(const GuiModel& gui, Event event, const GuiEvent& known, InitialEvents& initial,
                 XmlWriter& xml) {
  const auto [after, covered] = leading_event(gui, known.reach);
  xml.open("event").set("id", event.id()).set("label", known.label).set("component", known.component);
  xml.set("class", known.kind == EventClass::system_interaction ? "" : name_of(known.kind))
      .set("opens", known.opens);
  xml.set("after", after.id())
      .set_flag("in-menu", static_cast<bool>(known.menu))
      .set_flag("initial", known.initial);
  xml.set_flag("ends", known.follows.empty() && known.kind != EventClass::menu_open)
      .set("touches", known.touches == 0 ? "" : hexadecimal(known.touches, 16))
      .set_flag("slow", known.is_slow);
  write_each(xml, "via", std::span(known.reach).subspan(covered));
  if (!known.follows.empty()) {
    const std::vector<Event>& before = events_before(gui, known, initial);
    std::vector<Event> gains;
    std::vector<Event> losses;
    std::ranges::set_difference(known.follows, before, std::back_inserter(gains));
    std::ranges::set_difference(before, known.follows, std::back_inserter(losses));
    write_each(xml, "enables", gains);
    write_each(xml, "disables", losses);
  }
  xml.close();
}

}  // namespace

void write_gui_records(const GuiModel& gui, const Catalogue& catalogue, const WriterFor& writer_for) {
  std::map<std::string_view, std::string> component_of_window;
  for (const auto& [event, known] : gui.events)
    component_of_window.try_emplace(window_of(event.widget()), known.component);
  const auto writer_in = [&](const std::string& component, std::string_view path) -> XmlWriter& {
    while (!path.empty() && !gui.added.contains(path)) path = parent_of(path);
    return writer_for(path.empty() || path == component ? component : "added " + std::string(path));
  };
  const auto writer_at = [&](std::string_view path) -> XmlWriter& {
    return writer_in(component_of_window.try_emplace(window_of(path), main_window).first->second, path);
  };
  for (const auto& [name, component] : gui.components) {
    writer_for(name)
        .open("component")
        .set("name", name)
        .set("title", component.title)
        .set("parent", component.parent)
        .close();
  }
  for (const std::string& path : gui.added) writer_at(path).open("added").set("path", path).close();
  // Each rename stands by its widget, where it will not meet another branch's.
  std::map<std::string_view, std::string_view> renames;
  for (const auto& [now, path] : gui.renames) renames.emplace(path, now);
  const auto write_rename = [&](const auto& entry) {
    writer_at(entry.first).open("rename").set("path", entry.first).set("now", entry.second).close();
  };
  for (const auto& widget : catalogue.widgets()) {
    catalogue.write_widget(*widget, writer_at(widget->path).leave_line());
    if (const auto rename = renames.extract(widget->path))
      write_rename(std::pair(rename.key(), rename.mapped()));
  }
  std::ranges::for_each(renames, write_rename);
  InitialEvents initial = initial_events(gui);
  for (const auto& [event, known] : gui.events)
    write_event(gui, event, known, initial, writer_in(known.component, event.widget()).leave_line());
  for (const auto& [event, reason] : gui.untested)
    writer_at(event.widget()).open("untested").set("event", event.id()).set("reason", reason).close();
}

bool GuiReader::read(const XmlElement& element) {
  const std::string_view name = element.name();
  if (name == "component") {
    gui_.components[element.required("name")] = {element.text("parent"), element.text("title")};
  } else if (name == "widget") {
    catalogue.read_widget(element);
  } else if (name == "rename") {
    gui_.renames[element.required("now")] = element.required("path");
  } else if (name == "added") {
    gui_.added.insert(element.required("path"));
  } else if (name == "untested") {
    gui_.untested[element.event("event")] = element.required("reason");
  } else if (name == "event") {
    read_event(element);
  } else {
    return false;
  }
  return true;
}

void GuiReader::read_event(const XmlElement& element) {
  const Event event = element.event("id");
  GuiEvent& known =
      gui_.events[event] = {.component = element.required("component"),
                            .kind = element.choice<EventClass>("class", EventClass::system_interaction),
                            .label = element.text("label"),
                            .opens = element.text("opens"),
                            .initial = element.flag("initial"),
                            .touches = element.hexadecimal("touches"),
                            .is_slow = element.flag("slow")};
  Draft& draft =
      drafts_[event] = {element.place(), element.text("after").empty() ? Event() : element.event("after"),
                        element.flag("in-menu"), element.flag("ends") || known.kind == EventClass::menu_open};
  for (const XmlElement& child : element.children()) {
    if (child.name() == "via") {
      known.reach.push_back(child.event("event"));
    } else if (child.name() == "enables") {
      draft.gains.push_back(child.event("event"));
    } else if (child.name() == "disables") {
      draft.losses.insert(child.event("event"));
    } else {
      child.reject_as_unknown();
    }
  }
}

void GuiReader::resolve(Event event, int depth) {
  Draft& draft = drafts_.at(event);
  GuiEvent& known = gui_.events.at(event);
  if (draft.progress == Draft::resolved) return;
  if (draft.progress == Draft::resolving || depth > longest_chain)
    reject_document(draft.place, "this event comes after itself");
  if (draft.after && !drafts_.contains(draft.after))
    reject_document(draft.place, "this event comes after one that is nowhere in the model");
  if (!gui_.components.contains(known.component))
    reject_document(draft.place, "this event's component is nowhere in the model");
  draft.progress = Draft::resolving;
  if (draft.after) {
    resolve(draft.after, depth + 1);
    known.reach.insert(known.reach.begin(), draft.after);
    const Sequence& earlier = gui_.events.at(draft.after).reach;
    known.reach.insert(known.reach.begin(), earlier.begin(), earlier.end());
  } else if (known.reach.empty() || known.reach.front().verb() != Verb::start) {
    known.reach.insert(known.reach.begin(), default_start());
  }
  if (draft.in_menu) known.menu = known.reach.back();
  if (!draft.ends) {
    std::vector<Event> follows = std::move(draft.gains);
    std::ranges::sort(follows);
    std::ranges::set_union(follows, events_before(gui_, known, initial_), std::back_inserter(known.follows));
    std::erase_if(known.follows,
                  [&](Event next) { return draft.losses.contains(next) || !drafts_.contains(next); });
  }
  draft.progress = Draft::resolved;
}

GuiModel GuiReader::finish() {
  catalogue.finish_reading();
  initial_ = initial_events(gui_);
  for (const auto& [event, draft] : drafts_) resolve(event, 0);
  return std::move(gui_);
}

}  // namespace dart
