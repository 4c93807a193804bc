#include "reporters/html/integration_tree.h"

#include <algorithm>
#include <format>

#include "engine/support/names.h"
#include "engine/support/text.h"

namespace dart {
namespace {

constexpr int box_width = 216;
constexpr int box_height = 44;
constexpr int column_width = box_width + 48;
constexpr int row_height = box_height + 10;
constexpr int padding = 12;
constexpr std::size_t name_bytes = 22;

struct Box {
  const ComponentView* component;
  int x;
  int y;
  std::optional<int> parent_y;
};

// A component shares a row with its first child, and every leaf has a row to itself.
class TreeLayout {
 public:
  explicit TreeLayout(const Site& site) : components_(site.components) {
    for (const ComponentView& component : components_) {
      if (!site.trace.gui.components.contains(component.window.parent)) place(component, 1, {});
    }
  }

  std::vector<Box> boxes;
  int width = 0;
  int height = 1;

 private:
  void place(const ComponentView& component, int x, std::optional<int> parent_y) {
    if (boxes.size() == rows_per_list) return;
    const int y = height;
    boxes.push_back({&component, x, y, parent_y});
    width = std::max(width, x + box_width + 1);
    for (const ComponentView& child : components_) {
      if (child.window.parent == component.name && !component.name.empty()) place(child, x + column_width, y);
    }
    height = std::max(height, y + row_height);
  }

  const std::vector<ComponentView>& components_;
};

void write_box(Page& page, const Box& box) {
  const ComponentView& component = *box.component;
  if (box.parent_y) {
    const int gap = column_width - box_width;
    page.childless("path", {{"class", "branch"},
                            {"d", std::format("M{} {}h{}V{}H{}", box.x - gap, *box.parent_y + box_height / 2,
                                              gap / 2, box.y + box_height / 2, box.x)}});
  }
  page.open("a", {{"class", name_of(component.tally.worst())},
                  {"href", page.href(page_file(PageKind::flow, component.number))}});
  page.leaf("title", cell_text(component.name) + "\n" + component.tally.text());
  page.childless("rect",
                 {{"x", box.x}, {"y", box.y}, {"width", box_width}, {"height", box_height}, {"rx", 7}});
  page.leaf("text", label_text(component.name, name_bytes),
            {{"class", "name"}, {"x", box.x + padding}, {"y", box.y + 19}});
  page.leaf("text",
            counted(component.events.size(), "event") + ", " + counted(component.tests.size(), "test"),
            {{"x", box.x + padding}, {"y", box.y + 35}});
  page.close();
}

}  // namespace

void write_integration_tree(Page& page, const Site& site) {
  const TreeLayout layout(site);
  page.open("figure", {{"class", "card"}}).leaf("figcaption", "Integration tree");
  page.open("svg", {{"class", "tree"}, {"width", layout.width}, {"height", layout.height}});
  for (const Box& box : layout.boxes) write_box(page, box);
  page.close();
  page.note_left_out(site.components.size(), layout.boxes.size(), "events.xml").close();
}

}  // namespace dart
