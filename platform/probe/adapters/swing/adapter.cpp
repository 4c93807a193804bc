// The adapter for Swing. The probe calls it on AWT's thread, which reads the display.
#include "platform/probe/adapter.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "platform/probe/adapters/swing/components.h"
#include "platform/probe/adapters/swing/event_queue.h"
#include "platform/probe/adapters/swing/faults.h"
#include "platform/probe/adapters/swing/java.h"
#include "platform/probe/adapters/swing/press_check.h"
#include "platform/probe/adapters/swing/reader.h"

namespace dart::probe::swing {
namespace {

using namespace java;

void set_clipboard() {
  jobject text =
      make<"java/awt/datatransfer/StringSelection.<init>(Ljava/lang/String;)V">(string_of(clipboard_text));
  call<
      "java/awt/datatransfer/Clipboard.setContents(Ljava/awt/datatransfer/Transferable;Ljava/awt/"
      "datatransfer/ClipboardOwner;)V">(
      call<"java/awt/Toolkit.getSystemClipboard()Ljava/awt/datatransfer/Clipboard;">(
          call_static<"java/awt/Toolkit.getDefaultToolkit()Ljava/awt/Toolkit;">()),
      text, jobject{});
}

class SwingAdapter final : public Adapter {
 public:
  [[nodiscard]] std::string_view toolkit() const override { return toolkit_; }

  [[nodiscard]] bool has_window() override {
    env()->PushLocalFrame(1);
    const bool has_one = std::ranges::any_of(real_windows(), is_visible);
    env()->PopLocalFrame(nullptr);
    return has_one;
  }

  void call_event_thread() override {
    if (is_behind_.exchange(true)) return;
    run_later([this] {
      catch_uncaught_exceptions();
      is_behind_ = false;
    });
  }

  bool is_event_thread_behind() override { return is_behind_; }

  void report_faults(void (*send)(std::string_view)) override { watch_for_faults(send); }

  void prepare(bool /*pixels_wanted*/) override { run_later(set_clipboard); }

  void list(Listing& listing, const protocol::ListOptions& options) override {
    run_now([&] {
      for (const Target& target : targets_) env()->DeleteGlobalRef(target.component);
      targets_.clear();
      Reader(listing, options, targets_).read_windows();
      for (Target& target : targets_) target.component = env()->NewGlobalRef(target.component);
    });
  }

  protocol::Place locate(std::uint32_t item) override {
    protocol::Place place;
    run_now([&] { place = swing::locate(targets_[item]); });
    return place;
  }

  bool take_missed_press() override { return swing::take_missed_press(); }

  void focus(std::uint32_t item) override {
    run_now([&] { call<"java/awt/Component.requestFocusInWindow()Z">(targets_[item].component); });
  }

  void choose(std::uint32_t item, const char* path) override {
    run_later([this, item, file = std::string(path)] {
      call<"javax/swing/JFileChooser.setSelectedFile(Ljava/io/File;)V">(
          content_of(targets_[item].component),
          make<"java/io/File.<init>(Ljava/lang/String;)V">(string_of(file.c_str())));
    });
  }

 private:
  std::string toolkit_ = "Swing " + system_property("java.version");
  std::atomic<bool> is_behind_ = false;
  std::vector<Target> targets_;
};

}  // namespace
}  // namespace dart::probe::swing

DART_CI_ADAPTER {
  using namespace dart::probe;
  if (java::env() == nullptr) return nullptr;
  // An older JVM takes the time straight from the C library, so its timers would not keep to the clock.
  const std::string version = java::system_property("java.specification.version");
  if (constexpr int oldest = 17; std::atoi(version.c_str()) < oldest) {
    std::fprintf(stderr, "dart-ci needs Java %d or later, and this is Java %s: run it on a newer one\n",
                 oldest, version.c_str());
    std::_Exit(1);
  }
  return new swing::SwingAdapter;
}
