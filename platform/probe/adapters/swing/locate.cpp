#include "platform/probe/adapters/swing/components.h"
#include "platform/probe/adapters/swing/java.h"
#include "platform/probe/adapters/swing/press_check.h"
#include "platform/probe/adapters/swing/target.h"

namespace dart::probe::swing {
namespace {

using namespace java;

Box box_of(jobject rectangle) {
  return {get<"java/awt/Rectangle.x:I">(rectangle), get<"java/awt/Rectangle.y:I">(rectangle),
          get<"java/awt/Rectangle.width:I">(rectangle), get<"java/awt/Rectangle.height:I">(rectangle)};
}

jobject rectangle_of(Box box) {
  return make<"java/awt/Rectangle.<init>(IIII)V">(box.x, box.y, box.width, box.height);
}

Box whole(jobject component) {
  return {0, 0, call<"java/awt/Component.getWidth()I">(component),
          call<"java/awt/Component.getHeight()I">(component)};
}

jobject window_of(jobject component) {
  return call_static<"javax/swing/SwingUtilities.getRoot(Ljava/awt/Component;)Ljava/awt/Component;">(
      component);
}

Box in_window(jobject component, Box box) {
  jobject window = window_of(component);
  box = box_of(
      call_static<"javax/swing/SwingUtilities.convertRectangle(Ljava/awt/Component;Ljava/awt/Rectangle;Ljava/"
                  "awt/Component;)Ljava/awt/Rectangle;">(component, rectangle_of(box), window));
  // Java counts in a frame, even where no window manager draws one.
  jobject frame = call<"java/awt/Container.getInsets()Ljava/awt/Insets;">(window);
  return {box.x - get<"java/awt/Insets.left:I">(frame), box.y - get<"java/awt/Insets.top:I">(frame),
          box.width, box.height};
}

Box area_of(const Target& target) {
  jobject component = target.component;
  const int index = target.index;
  if (index < 0) {
    const Box box = whole(component);
    // The middle of an editable one is its text field.
    return is_a<"javax/swing/JComboBox">(component) ? Box{box.width - 16, 0, 12, box.height} : box;
  }
  if (is_a<"javax/swing/JTabbedPane">(component)) {
    Box tab = box_of(call<"javax/swing/JTabbedPane.getBoundsAt(I)Ljava/awt/Rectangle;">(component, index));
    // The far end of a tab may be its close button.
    tab.width /= 2;
    return tab;
  }
  if (is_a<"javax/swing/JList">(component))
    return box_of(call<"javax/swing/JList.getCellBounds(II)Ljava/awt/Rectangle;">(component, index, index));
  if (is_a<"javax/swing/JTree">(component))
    return box_of(call<"javax/swing/JTree.getRowBounds(I)Ljava/awt/Rectangle;">(component, index));
  if (is_a<"javax/swing/JTable">(component))
    return box_of(
        call<"javax/swing/JTable.getCellRect(IIZ)Ljava/awt/Rectangle;">(component, index, 0, JNI_FALSE));
  return box_of(
      call<"javax/swing/table/JTableHeader.getHeaderRect(I)Ljava/awt/Rectangle;">(component, index));
}

Box visible_part(jobject component, Box area) {
  jobject view = call<"javax/swing/JComponent.getVisibleRect()Ljava/awt/Rectangle;">(component);
  if (view == nullptr) return area;
  return box_of(call<"java/awt/Rectangle.intersection(Ljava/awt/Rectangle;)Ljava/awt/Rectangle;">(
      view, rectangle_of(area)));
}

bool is_empty(Box box) { return box.width <= 0 || box.height <= 0; }

}  // namespace

Box box_in_window(jobject component) { return in_window(component, whole(component)); }

protocol::Place locate(const Target& target) {
  if (!is_showing(target.component)) return {};
  const Box area = area_of(target);
  const Box visible = visible_part(target.component, area);
  if (is_empty(visible)) {
    call<"javax/swing/JComponent.scrollRectToVisible(Ljava/awt/Rectangle;)V">(target.component,
                                                                              rectangle_of(area));
    return {.moving = !is_empty(visible_part(target.component, area))};
  }
  expect_press_at(target.component);
  const Box box = in_window(target.component, visible);
  jobject screen =
      call<"java/awt/Component.getGraphicsConfiguration()Ljava/awt/GraphicsConfiguration;">(target.component);
  jobject transform =
      call<"java/awt/GraphicsConfiguration.getDefaultTransform()Ljava/awt/geom/AffineTransform;">(screen);
  return protocol::Place{
      x_id_of(window_of(target.component)), box.x, box.y, box.width, box.height, false, true}
      .scale_by(std::max(call<"java/awt/geom/AffineTransform.getScaleX()D">(transform), 1.0));
}

}  // namespace dart::probe::swing
