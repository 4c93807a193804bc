#pragma once

#include <gtk/gtk.h>

#include <memory>
#include <string_view>
#include <vector>

// GLib's values, freed at the end of the scope.
namespace dart::probe::gtk {

template <auto release>
struct Release {
  template <typename T>
  void operator()(T* pointer) const {
    release(pointer);
  }
};

using Text = std::unique_ptr<char, Release<g_free>>;
using TreePath = std::unique_ptr<GtkTreePath, Release<gtk_tree_path_free>>;

inline std::string_view view_of(const char* text) { return text == nullptr ? "" : text; }

// The elements of a list that the caller owns.
template <typename T>
std::vector<T*> take(GList* list) {
  std::vector<T*> elements;
  for (const GList* link = list; link != nullptr; link = link->next)
    elements.push_back(static_cast<T*>(link->data));
  g_list_free(list);
  return elements;
}

inline Text text_property(void* object, const char* name) {
  char* text = nullptr;
  g_object_get(object, name, &text, nullptr);
  return Text(text);
}

inline Text number(double value) { return Text(g_strdup_printf("%.10g", value)); }

inline Text toolkit_version() {
  return Text(
      g_strdup_printf("%u.%u.%u", gtk_get_major_version(), gtk_get_minor_version(), gtk_get_micro_version()));
}

}  // namespace dart::probe::gtk
