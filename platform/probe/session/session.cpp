#include "platform/probe/session/session.h"

#include <sys/prctl.h>
#include <unistd.h>

#include <cstdlib>
#include <string>

#include "platform/probe/coverage_calls.h"
#include "platform/probe/coverage_counters.h"
#include "platform/probe/idle/children.h"
#include "platform/probe/link.h"
#include "platform/probe/process.h"
#include "platform/probe/rewind/marks.h"
#include "platform/probe/session/adapter_loader.h"
#include "platform/probe/session/messages.h"
#include "platform/probe/session/saving.h"

namespace dart::probe {
namespace {

using protocol::Mark;
using protocol::Reply;
using protocol::Request;

class WireListing final : public Listing {
 public:
  explicit WireListing(wire::Writer& message) : message_(message) {}

  void open(Role role, std::string_view name, protocol::Traits traits) override {
    finish_item();
    message_.put(Mark::open).put(role).put(traits).put(name);
  }
  void open_window(Role role, std::string_view name, protocol::Traits traits, std::uint32_t x_id) override {
    open(role, name, traits);
    message_.put(x_id);
  }
  void set(Property property, std::string_view value) override {
    if (value.empty()) return;
    if (property == Property::label) label_ = value;
    if (property != Property::tip) {
      message_.put(Mark::property).put(property).put(value);
    } else if (tip_.empty()) {
      tip_ = value;
    }
  }
  void close() override {
    finish_item();
    message_.put(Mark::close);
  }
  void version(std::string_view number) override { message_.put(Mark::version).put(number); }

 private:
  // Of an item's tips the first counts, unless it only repeats the label.
  void finish_item() {
    if (!label_.starts_with(tip_)) message_.put(Mark::property).put(Property::tip).put(tip_);
    label_.clear();
    tip_.clear();
  }

  wire::Writer& message_;
  std::string label_;
  std::string tip_;
};

void send_listing(const protocol::ListOptions& options) {
  wire::Writer& message = new_message(Reply::done);
  WireListing listing(message);
  adapter()->list(listing, options);
  take_coverage(message.put(Mark::end).put(adapter()->take_missed_press()));
  send(message);
}

void serve(Request kind, wire::Reader& request) {
  if (kind == Request::list) {
    send_listing(request.get<protocol::ListOptions>());
    return;
  }
  const auto item = request.get<std::uint32_t>();
  protocol::Place place;
  if (kind == Request::locate) place = adapter()->locate(item);
  if (kind == Request::focus) {
    adapter()->focus(item);
    place.moving = has_event_thread();
  }
  if (kind == Request::answer) adapter()->choose(item, std::string(request.text()).c_str());
  send(new_message(Reply::done).put(place));
}

// Registered before anything of the application's, so it runs last.
__attribute__((constructor)) void report_exit() {
  on_exit(
      [](int status, void*) {
        if (!is_application()) return;
        wire::Writer& message = new_message(Reply::exiting).put(status).put(can_rewind());
        take_coverage(message);
        send(message);
        if (!can_rewind()) return;
        wire::Reader request = receive();
        request.get<Request>();
        leave_for(request.get<int>());
      },
      nullptr);
}

}  // namespace

bool open_session() {
  if (!claim_application()) return false;
  adopt_orphans();
  steady_the_heap();
  adapter()->prepare(board().paint);
  if (board().debugged) prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
  connect_session();
  send(new_message(Reply::hello).put(real_pid()).put(adapter()->toolkit()));
  return true;
}

Nanoseconds serve_requests() {
  const CallPause pause;
  send(new_message(Reply::done));
  for (;;) {
    wire::Reader request = receive();
    const auto kind = request.get<Request>();
    if (kind == Request::settle) return request.get<Nanoseconds>();
    if (kind == Request::leave) leave_for(request.get<int>());
    if (kind == Request::save) {
      const int number = request.get<int>();
      save_point(number, request.get<bool>());
    } else {
      serve(kind, request);
    }
  }
}

}  // namespace dart::probe
