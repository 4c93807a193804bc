// Built with GCC 9, and run with its C++ library. It uses the templates and exceptions that the probe uses
// too.
#include <gtk/gtk.h>

#include <stdexcept>
#include <string>
#include <unordered_map>

namespace {

void count_click(GtkButton* /*button*/, GtkLabel* label) {
  static std::unordered_map<std::string, int> counts;
  try {
    throw std::runtime_error(std::to_string(++counts["clicks"]) + g_getenv("FIXTURE"));
  } catch (const std::exception& error) {
    gtk_label_set_text(label, error.what());
  }
}

}  // namespace

int main(int argc, char** argv) {
  gtk_init(&argc, &argv);
  GtkWidget* window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
  GtkWidget* box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget* button = gtk_button_new_with_label("Count");
  GtkWidget* label = gtk_label_new("0");
  g_signal_connect(button, "clicked", G_CALLBACK(count_click), label);
  gtk_container_add(GTK_CONTAINER(box), button);
  gtk_container_add(GTK_CONTAINER(box), label);
  gtk_container_add(GTK_CONTAINER(window), box);
  gtk_widget_show_all(window);
  gtk_main();
}
