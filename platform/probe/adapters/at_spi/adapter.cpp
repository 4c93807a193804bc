// The adapter for whatever speaks AT-SPI. It has a thread of its own, whose poll the probe takes for the main
// loop.
#include "platform/probe/adapter.h"

#include <algorithm>
#include <optional>
#include <thread>
#include <utility>

#include "platform/probe/adapters/at_spi/reader.h"
#include "platform/probe/adapters/at_spi/registry.h"

namespace dart::probe::atspi {
namespace {

bool clips(const Node& node) {
  return node.kind == ATSPI_ROLE_SCROLL_PANE || node.kind == ATSPI_ROLE_DOCUMENT_WEB ||
         node.role == Role::list;
}

class AtSpiAdapter final : public Adapter {
 public:
  explicit AtSpiAdapter(const char* path) : bus_(path) {}

  [[noreturn]] void run() {
    // Waking now and then lets the clock move in an application that has no timer.
    for (constexpr int a_while = 10'000;; bus_.serve()) {
      std::vector<pollfd> descriptors = bus_.descriptors();
      poll(descriptors.data(), descriptors.size(), a_while);
    }
  }

  [[nodiscard]] std::string_view toolkit() const override { return toolkit_; }

  [[nodiscard]] bool has_window() override {
    if (!bus_.has_application()) return false;
    if (!screen_) {
      screen_.emplace();
      bus_.also_serve(screen_->descriptor(), [this] { screen_->serve(); });
    }
    return !std::ranges::all_of(screen_->windows(), &XWindow::is_popup);
  }

  void call_event_thread() override {
    if (!std::exchange(is_behind_, true)) bus_.ping([this] { is_behind_ = false; });
  }

  bool is_event_thread_behind() override {
    if (is_behind_) bus_.serve();
    return is_behind_;
  }

  void prepare(bool /*pixels_wanted*/) override {
    screen_->own_clipboard();
    bus_.get(root_path, "Application", "ToolkitName", [this](const Values& name) { toolkit_ = name.text(); });
    bus_.get(root_path, "Application", "Version", [this](const Values& number) { version_ = number.text(); });
    bus_.await_answers();
    toolkit_ += ' ' + version_ + " through AT-SPI";
  }

  void list(Listing& listing, const protocol::ListOptions& options) override {
    fetch_tree(bus_, root_, options);
    listing.version(version_);
    targets_ = list_windows(root_, screen_->windows(), listing);
  }

  protocol::Place locate(std::uint32_t item) override {
    const Node& node = *targets_[item].node;
    const Node* frame = node.parent;
    while (frame != nullptr && !clips(*frame)) frame = frame->parent;
    const bool is_in_popup = node.menu != nullptr && node.role != Role::field;
    Box box;
    Box view;
    fetch_box(bus_, node.object, box);
    if (frame != nullptr && !is_in_popup) fetch_box(bus_, frame->object, view);
    bus_.await_answers();
    // The middle of an editable one is its text field.
    if (node.role == Role::combo) box = {box.x + box.width - 16, box.y, 12, box.height};
    if (!view.is_empty()) box = box.within(view);
    const std::vector<XWindow> windows = screen_->windows();
    for (auto window = windows.rbegin(); window != windows.rend(); ++window) {
      const Box part = box.within(window->box);
      if (part.is_empty() || !(is_in_popup ? window->is_popup : window->id == targets_[item].window))
        continue;
      return {window->id, part.x - window->box.x, part.y - window->box.y, part.width, part.height,
              false,      node.in_document};
    }
    bool scrolls = false;
    bus_.call(
        node.object, "Component", "ScrollTo", [&](const Values& done) { scrolls = done.integer() != 0; },
        std::uint32_t{ATSPI_SCROLL_ANYWHERE});
    bus_.await_answers();
    return {.moving = scrolls};
  }

  void focus(std::uint32_t item) override {
    bus_.call(targets_[item].node->object, "Component", "GrabFocus", {});
  }

  void choose(std::uint32_t item, const char* path) override {
    if (const Node* field = name_field_of(*targets_[item].node))
      bus_.call(field->object, "EditableText", "SetTextContents", {}, path);
  }

 private:
  Bus bus_;
  std::optional<Screen> screen_;
  std::string toolkit_;
  std::string version_;
  bool is_behind_ = false;
  Node root_;
  std::vector<Target> targets_;
};

constinit AtSpiAdapter* started = nullptr;

}  // namespace
}  // namespace dart::probe::atspi

extern "C" __attribute__((visibility("default"))) void dart_ci_start_bus(const char* path) {
  using namespace dart::probe::atspi;
  started = new AtSpiAdapter(path);
  std::thread([] { started->run(); }).detach();
}

DART_CI_ADAPTER { return dart::probe::atspi::started; }
