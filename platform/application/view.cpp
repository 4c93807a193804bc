#include "platform/application/view.h"

#include <algorithm>

#include "engine/gui/verbs.h"

namespace dart {
namespace {

using namespace std::chrono_literals;
using protocol::Mark;
using protocol::Request;

// An application that opens a window whenever one gets the focus must not keep the step going for ever.
constexpr int most_rounds = 8;

void decode(wire::Reader& message, Listing& listing) {
  listing.items.clear();
  listing.properties.clear();
  listing.versions.clear();
  std::uint16_t depth = 0;
  for (Mark mark{}; (mark = message.get<Mark>()) != Mark::end;) {
    if (mark == Mark::open) {
      const auto role = message.get<Role>();
      const auto traits = message.get<protocol::Traits>();
      listing.items.push_back({role, depth++, traits.shown, traits.by_place, message.text(),
                               is_window(role) ? message.get<std::uint32_t>() : 0,
                               static_cast<std::uint32_t>(listing.properties.size())});
    } else if (mark == Mark::property) {
      const auto property = message.get<Property>();
      listing.properties.emplace_back(property, message.text());
      ++listing.items.back().property_count;
    } else if (mark == Mark::version) {
      listing.versions.push_back(message.text());
    } else {
      --depth;
    }
  }
}

}  // namespace

void View::settle(std::chrono::nanoseconds time) {
  for (int round = 0; round < most_rounds; ++round) {
    parts_.desktop.server.connection().sync();
    parts_.probe.ask(wire::Writer().put(Request::settle).put(time));
    if (!parts_.desktop.windows.follow_windows()) return;
    time = std::min<std::chrono::nanoseconds>(time, 100ms);
  }
}

void View::read(Event cause) {
  wire::Reader reply = parts_.probe.ask(wire::Writer().put(Request::list).put(parts_.options));
  decode(reply, listing_);
  has_missed_press_ |= reply.get<bool>();
  versions_.assign(listing_.versions.begin(), listing_.versions.end());
  scene_ = std::make_shared<Scene>(identify(listing_, *scene_, cause, parts_.naming));
  std::ranges::copy(parts_.counters.read(reply), std::back_inserter(hits_));
}

std::vector<const Widget*> View::menus_around(std::string_view path) const {
  const auto& by_item = scene_->by_item;
  const Widget* inner = state().find(path);
  std::vector<const Widget*> menus;
  if (inner == nullptr) return menus;
  // The path of a widget that has moved does not say where it is.
  for (auto item = std::ranges::find(by_item, inner) - by_item.begin();
       (item = scene_->containers[item]) >= 0;) {
    const Widget* outer = by_item[item];
    if (outer == nullptr) continue;
    if (hides_until_open(*outer, *inner)) menus.insert(menus.begin(), outer);
    inner = outer;
  }
  return menus;
}

wire::Writer View::request_about(Request kind, const Widget& widget) const {
  const auto item = std::ranges::find(scene_->by_item, &widget) - scene_->by_item.begin();
  return wire::Writer().put(kind).put(static_cast<std::uint32_t>(item));
}

protocol::Place View::locate(const Widget& widget) {
  return parts_.probe.ask(request_about(Request::locate, widget)).get<protocol::Place>();
}

void View::focus(const Widget& widget) {
  if (parts_.probe.ask(request_about(Request::focus, widget)).get<protocol::Place>().moving) settle(0s);
}

void View::choose(const Widget& dialog, const std::string& answer) {
  parts_.probe.ask(request_about(Request::answer, dialog).put(answer));
}

xcb_window_t View::window_id(std::string_view window) const {
  const auto found =
      std::ranges::find_if(scene_->windows, [&](const auto& entry) { return entry.second == window; });
  return found == scene_->windows.end() ? XCB_NONE : found->first;
}

}  // namespace dart
