// The application of a team that adopts dart-ci. The tests edit it, commit it and build it.
#include <gtk/gtk.h>

static GtkWidget* label;
static int count;

static void show(int value) {
  char text[32];
  g_snprintf(text, sizeof text, "Count: %d", count = value);
  gtk_label_set_text(GTK_LABEL(label), text);
}

static void add(void) { show(count + 1); }

static void subtract(void) { show(count - 1); }

static void reset(void) { show(0); }

static void add_button(GtkWidget* box, const char* text, GCallback action) {
  GtkWidget* button = gtk_button_new_with_label(text);
  g_signal_connect(button, "clicked", action, NULL);
  gtk_container_add(GTK_CONTAINER(box), button);
}

int main(int argc, char** argv) {
  gtk_init(&argc, &argv);
  GtkWidget* window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
  GtkWidget* box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_container_add(GTK_CONTAINER(window), box);
  gtk_container_add(GTK_CONTAINER(box), label = gtk_label_new("Count: 0"));
  add_button(box, "Add", add);
  add_button(box, "Subtract", subtract);
  add_button(box, "Reset", reset);
  gtk_widget_show_all(window);
  gtk_main();
}
