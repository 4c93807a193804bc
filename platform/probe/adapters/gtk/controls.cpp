#include <set>

#include "platform/probe/adapters/gtk/naming.h"
#include "platform/probe/adapters/gtk/owned.h"
#include "platform/probe/adapters/gtk/reader.h"

namespace dart::probe::gtk {
namespace {

// Colours follow the theme, so only the tag's name tells them apart.
std::string words_for(GtkTextTag* tag) {
  const auto number_of = [&](const char* property) {
    int value = 0;
    g_object_get(tag, property, &value, nullptr);
    return value;
  };
  std::string words;
  if (number_of("weight-set") != 0 && number_of("weight") > PANGO_WEIGHT_MEDIUM) words += "bold ";
  if (number_of("style") != PANGO_STYLE_NORMAL) words += "italic ";
  if (number_of("underline") != PANGO_UNDERLINE_NONE) words += "underlined ";
  if (number_of("strikethrough") != 0) words += "struck ";
  if (number_of("foreground-set") == 0 && number_of("background-set") == 0) return words;
  const Text name = text_property(tag, "name");
  return words + (name ? name.get() : "coloured") + ' ';
}

std::string words_for(const PangoFontDescription* font) {
  constexpr double points_per_pixel = 72.0 / 96;
  const double size = static_cast<double>(pango_font_description_get_size(font)) / PANGO_SCALE;
  return font_text(view_of(pango_font_description_get_family(font)),
                   pango_font_description_get_size_is_absolute(font) ? size * points_per_pixel : size);
}

// The view's own, and then those that its tags have.
std::string fonts_of(GtkTextView* editor) {
  // Many tags are a syntax's, and slow to read.
  constexpr int most_tags = 16;
  std::set<std::string> of_tags;
  const auto add = [](GtkTextTag* tag, void* fonts) {
    PangoFontDescription* font = nullptr;
    g_object_get(tag, "font-desc", &font, nullptr);
    if (font == nullptr) return;
    if (pango_font_description_get_family(font) != nullptr)
      static_cast<std::set<std::string>*>(fonts)->insert(words_for(font));
    pango_font_description_free(font);
  };
  GtkTextTagTable* tags = gtk_text_buffer_get_tag_table(gtk_text_view_get_buffer(editor));
  if (gtk_text_tag_table_get_size(tags) <= most_tags) gtk_text_tag_table_foreach(tags, add, &of_tags);

  std::string fonts =
      words_for(pango_context_get_font_description(gtk_widget_get_pango_context(GTK_WIDGET(editor))));
  if (fonts == protocol::usual_gtk_font) fonts.clear();
  for (const std::string& font : of_tags) fonts.append(fonts.empty() ? "" : "; ").append(font);
  return fonts;
}

std::string highlights_of(GtkTextBuffer* buffer) {
  constexpr int most_runs = 16;
  std::string runs;
  GtkTextIter at;
  gtk_text_buffer_get_start_iter(buffer, &at);
  // Most runs have a stretch without tags before them.
  for (int count = 0; count < 2 * most_runs && !gtk_text_iter_is_end(&at); ++count) {
    std::string words;
    GSList* tags = gtk_text_iter_get_tags(&at);
    for (const GSList* link = tags; link != nullptr; link = link->next)
      words += words_for(GTK_TEXT_TAG(link->data));
    g_slist_free(tags);
    const int start = gtk_text_iter_get_offset(&at);
    gtk_text_iter_forward_to_tag_toggle(&at, nullptr);
    if (words.empty()) continue;
    runs.append(runs.empty() ? "" : "; ").append(words);
    runs += std::to_string(start) + '+' + std::to_string(gtk_text_iter_get_offset(&at) - start);
  }
  return runs;
}

}  // namespace

void Reader::read_control(GtkWidget* widget, Role role, bool shown) {
  if (role == Role::field && hides_its_text(widget)) role = Role::password;
  const bool wanted = open_widget(role, widget, shown);
  if (role != Role::label) listing_.set(Property::label, caption_of(widget));
  if (wanted) {
    if (role == Role::list || role == Role::editor || role == Role::canvas) {
      listing_.set_flag(Property::context_menu, may_have_context_menu(widget));
    }
    if (role == Role::label) listing_.set(Property::text, gtk_label_get_text(GTK_LABEL(widget)));
    if (role == Role::field || role == Role::spin) read_entry(widget);
    if (role == Role::spin) read_range(gtk_spin_button_get_adjustment(GTK_SPIN_BUTTON(widget)));
    if (role == Role::slider) read_range(gtk_range_get_adjustment(GTK_RANGE(widget)));
    if (role == Role::editor) read_editor(GTK_TEXT_VIEW(widget));
    if (role == Role::combo) read_combo(widget);
    if (role == Role::list) read_list(widget);
    if (role == Role::progress) {
      const double value = GTK_IS_LEVEL_BAR(widget) ? gtk_level_bar_get_value(GTK_LEVEL_BAR(widget))
                                                    : gtk_progress_bar_get_fraction(GTK_PROGRESS_BAR(widget));
      listing_.set(Property::value, number(value).get());
    }
  }
  listing_.close();
}

void Reader::read_entry(GtkWidget* entry) {
  listing_.set(Property::text, view_of(text_property(entry, "text").get()));
  if (GTK_IS_ENTRY(entry))
    listing_.set(Property::tip, view_of(gtk_entry_get_placeholder_text(GTK_ENTRY(entry))));
  listing_.set_flag(Property::read_only, !gtk_editable_get_editable(GTK_EDITABLE(entry)));
}

void Reader::read_editor(GtkTextView* editor) {
  GtkTextBuffer* buffer = gtk_text_view_get_buffer(editor);
  GtkTextIter start;
  GtkTextIter end;
  gtk_text_buffer_get_start_iter(buffer, &start);
  gtk_text_buffer_get_iter_at_offset(buffer, &end, most_characters);
  listing_.set(Property::text, Text(gtk_text_buffer_get_text(buffer, &start, &end, FALSE)).get());
  gtk_text_buffer_get_selection_bounds(buffer, &start, &end);
  const int first = gtk_text_iter_get_offset(&start);
  const int last = gtk_text_iter_get_offset(&end);
  listing_.set(Property::selection, selection_text(first, last));
  if (gtk_text_view_get_editable(editor))
    listing_.set(Property::cursor, cursor_text(first, last, gtk_text_buffer_get_char_count(buffer)));
  listing_.set(Property::highlight, highlights_of(buffer));
  listing_.set(Property::font, fonts_of(editor));
  listing_.set(Property::style, gtk_text_view_get_wrap_mode(editor) == GTK_WRAP_NONE ? "" : "wrapped");
  listing_.set_flag(Property::read_only, !gtk_text_view_get_editable(editor));
}

void Reader::read_range(GtkAdjustment* range) {
  listing_.set(Property::value, number(gtk_adjustment_get_value(range)).get());
  listing_.set(Property::minimum, number(gtk_adjustment_get_lower(range)).get());
  listing_.set(Property::maximum, number(gtk_adjustment_get_upper(range)).get());
}

}  // namespace dart::probe::gtk
