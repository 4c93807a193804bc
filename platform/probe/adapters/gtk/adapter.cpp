// The adapter for GTK, built once with the folder gtk3 and once with gtk4.
#include "platform/probe/adapter.h"

#include <algorithm>

#include "platform/probe/adapters/gtk/owned.h"
#include "platform/probe/adapters/gtk/painting.h"
#include "platform/probe/adapters/gtk/press_check.h"
#include "platform/probe/adapters/gtk/reader.h"

namespace dart::probe::gtk {
namespace {

class GtkAdapter final : public Adapter {
 public:
  void prepare(bool pixels_wanted) override {
    if (!pixels_wanted) skip_toolkit_painting();
    set_clipboard(clipboard_text);
  }

  [[nodiscard]] std::string_view toolkit() const override { return toolkit_.get(); }

  void wake_main_loop() override { g_main_context_wakeup(nullptr); }

  [[nodiscard]] bool has_window() override {
    return std::ranges::any_of(take<GtkWidget>(gtk_window_list_toplevels()), [](GtkWidget* window) {
      return is_real_window(window) && gtk_widget_get_mapped(window);
    });
  }

  void list(Listing& listing, const protocol::ListOptions& options) override {
    targets_.clear();
    Reader(listing, options, targets_, dialog_ids_).read_windows();
  }

  protocol::Place locate(std::uint32_t item) override { return gtk::locate(targets_[item]); }

  bool take_missed_press() override { return gtk::take_missed_press(); }

  void focus(std::uint32_t item) override { gtk_widget_grab_focus(targets_[item].widget); }

  void choose(std::uint32_t item, const char* answer) override {
    GtkWidget* dialog = targets_[item].widget;
    if (GTK_IS_FONT_CHOOSER(dialog)) {
      gtk_font_chooser_set_font(GTK_FONT_CHOOSER(dialog), answer);
    } else if (GdkRGBA colour; GTK_IS_COLOR_CHOOSER(dialog) && gdk_rgba_parse(&colour, answer)) {
      gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(dialog), &colour);
    } else if (gtk_file_chooser_get_action(GTK_FILE_CHOOSER(dialog)) == GTK_FILE_CHOOSER_ACTION_SAVE) {
      gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(dialog), answer);
    } else {
      select_file(GTK_FILE_CHOOSER(dialog), answer);
    }
  }

 private:
  Text toolkit_{g_strconcat("GTK ", toolkit_version().get(), nullptr)};
  std::vector<Target> targets_;
  EmbeddedDialogIds dialog_ids_;
};

}  // namespace
}  // namespace dart::probe::gtk

DART_CI_ADAPTER { return gdk_display_get_default() != nullptr ? new dart::probe::gtk::GtkAdapter : nullptr; }
