// A messenger's status, after Figure 1 of Chen and Wu's paper. Tests build it, and edit copies of it.
#include <gtk/gtk.h>
#include <sys/wait.h>

enum { online, busy };

static int status = online;
static GtkLabel* shown;

static void set_status(GtkButton* button, gpointer wanted) {
  (void)button;
  status = GPOINTER_TO_INT(wanted);
}

static void fill(const char* brush) { gtk_label_set_text(shown, brush); }

static void draw(void) {
  const char* brush = NULL;
  if (status == online) {
    brush = "green";
  } else {
    brush = "red";
  }
  fill(brush);
}

static void greet(void) {}
static void listen_to_peer(void) {}

// The status decides the order of the calls, and no branch.
static gpointer converse(gpointer unused) {
  void (*const turns[])(void) = {greet, listen_to_peer};
  turns[status]();
  turns[1 - status]();
  return unused;
}

static void connect_to_peer(void) { g_thread_join(g_thread_new("peer", converse, NULL)); }

static long descend(long depth) { return depth == 0 ? 0 : 1 + descend(depth - 1); }

static void count(void) {
  long total = 0;
  for (int turn = 0; turn < 50; ++turn) total += descend(5000);
  gtk_label_set_text(shown, total == 250000 ? "counted" : "miscounted");
}

void sign_off(void) {
  status = busy;
  fill("grey");
}

static void add_button(GtkWidget* box, const char* label, GCallback handler, int value) {
  GtkWidget* button = gtk_button_new_with_label(label);
  g_signal_connect(button, "clicked", handler, GINT_TO_POINTER(value));
  gtk_container_add(GTK_CONTAINER(box), button);
}

int main(int argc, char** argv) {
  gtk_init(&argc, &argv);
  GtkWidget* window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
  GtkWidget* box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  shown = GTK_LABEL(gtk_label_new("none"));
  gtk_widget_set_name(GTK_WIDGET(shown), "Shown");
  gtk_container_add(GTK_CONTAINER(box), GTK_WIDGET(shown));
  add_button(box, "Online", G_CALLBACK(set_status), online);
  add_button(box, "Busy", G_CALLBACK(set_status), busy);
  add_button(box, "Draw", draw, 0);
  add_button(box, "Connect", connect_to_peer, 0);
  add_button(box, "Count", count, 0);
  gtk_container_add(GTK_CONTAINER(window), box);
  gtk_widget_show_all(window);
  gtk_main();
}
