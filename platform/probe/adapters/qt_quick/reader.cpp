#include "platform/probe/adapters/qt_quick/reader.h"

#include <QGuiApplication>
#include <algorithm>

#include "platform/probe/adapters/qt/text.h"
#include "platform/probe/adapters/qt_quick/items.h"

namespace dart::probe::quick {
namespace {

// The items that show the window's open popups, from the lowest up. The parent of each is its popup.
std::vector<QQuickItem*> popup_faces_in(const QQuickWindow* window) {
  std::vector<QQuickItem*> faces;
  const auto add_faces = [&](const QQuickItem* parent) {
    for (QQuickItem* face : parent->childItems()) {
      if (face->inherits("QQuickPopupItem") && face->isVisible() &&
          !face->parent()->inherits("QQuickToolTip"))
        faces.push_back(face);
    }
  };
  if (is_popup_window(window)) add_faces(window->contentItem());
  for (const QQuickItem* overlay : window->contentItem()->childItems()) {
    if (overlay->inherits("QQuickOverlay")) add_faces(overlay);
  }
  return faces;
}

bool is_dialog(const QQuickItem* face) { return is_window(role_of_popup(face->parent())); }

// One that a click outside would close leaves nothing else to use either.
bool is_modal_dialog(const QQuickItem* face) {
  constexpr int outside_policies = 0xf;  // Popup.CloseOnPressOutside and its like
  const QObject* popup = face->parent();
  return is_dialog(face) &&
         (flag_of(popup, "modal") || (number_of(popup, "closePolicy") & outside_policies) != 0);
}

bool is_behind_modal_window(const QWindow* window) {
  const QWindow* modal = QGuiApplication::modalWindow();
  return modal != nullptr && modal != window && !modal->isAncestorOf(window);
}

}  // namespace

std::vector<QQuickWindow*> shown_windows() {
  std::vector<QQuickWindow*> windows;
  for (QWindow* window : QGuiApplication::topLevelWindows()) {
    auto* scene = qobject_cast<QQuickWindow*>(window);
    const bool is_real =
        window->handle() != nullptr && window->type() != Qt::SplashScreen && window->type() != Qt::ToolTip;
    if (scene != nullptr && scene->isVisible() && is_real) windows.push_back(scene);
  }
  std::ranges::sort(windows, {}, &QWindow::winId);
  return windows;
}

void Reader::open(Role role, const Target& target, const QString& name, protocol::Traits traits) {
  targets_.push_back(target);
  listing_.open(role, qt::view_of(name.toUtf8()), traits);
}

bool Reader::open_item(Role role, QQuickItem* item, bool shown) {
  open(role, {item}, name_of(item), {shown});
  if ((!shown && !options_.hidden) || role == Role::panel) return false;
  listing_.set_flag(Property::disabled, !item->isEnabled());
  if (options_.geometry) {
    const QRect box = item->mapRectToScene(QRectF({}, item->size())).toRect();
    set(Property::geometry, QString::asprintf("%dx%d+%d+%d", box.width(), box.height(), box.x(), box.y()));
  }
  if (options_.colours) set(Property::colour, text_of(item, "color"));
  return true;
}

void Reader::set(Property property, const QString& value) { qt::set_text(listing_, property, value); }

void Reader::read_windows() {
  qt::list_versions(listing_);
  dialogs_.begin_listing();
  const std::vector<QQuickWindow*> windows = shown_windows();
  for (QQuickWindow* window : windows) read_window(window);
  for (const QQuickWindow* window : windows) {
    for (QQuickItem* face : popup_faces_in(window)) {
      if (!is_dialog(face)) read_popup(face);
    }
  }
}

void Reader::read_scene(const QQuickWindow* scene) {
  read_content(scene);
  for (QQuickItem* face : popup_faces_in(scene)) read_popup(face);
}

void Reader::read_content(const QQuickWindow* window) {
  read_children(window->contentItem(), true);
  for (const QQuickItem* face : popup_faces_in(window)) {
    if (role_of_popup(face->parent()) == Role::panel) read_children(face, true);
  }
}

void Reader::read_window(QQuickWindow* window) {
  const std::vector<QQuickItem*> faces = popup_faces_in(window);
  const bool is_blocked = is_behind_modal_window(window);
  const bool is_active = !is_blocked && (window->isModal() || window == QGuiApplication::focusWindow());
  if (!is_popup_window(window))
    read_frame(window, is_blocked || std::ranges::any_of(faces, is_modal_dialog), is_active);

  for (auto face = faces.begin(); face != faces.end(); ++face) {
    const bool is_under = std::any_of(face + 1, faces.end(), is_modal_dialog);
    if (is_dialog(*face)) read_dialog(*face, is_blocked || is_under, is_active && !is_under);
  }
}

void Reader::read_frame(QQuickWindow* window, bool is_blocked, bool is_active) {
  const Role role = window->isModal() || window->type() == Qt::Dialog ? Role::dialog : Role::window;
  targets_.push_back({window->contentItem()});
  listing_.open_window(role, qt::view_of(name_of(window).toUtf8()), {}, window->winId());
  set(Property::label, window->title());
  listing_.set_flag(Property::modal, window->isModal());
  listing_.set_flag(Property::blocked, is_blocked);
  listing_.set_flag(Property::active, is_active && !is_blocked);
  listing_.set_flag(Property::resizable,
                    role == Role::window && window->minimumSize() != window->maximumSize());
  read_content(window);
  listing_.close();
}

void Reader::read_dialog(QQuickItem* face, bool is_blocked, bool is_active) {
  QObject* dialog = face->parent();
  const Role role = role_of_popup(dialog);
  const QQuickWindow* window = face->window();
  const bool is_embedded = face->parentItem() != window->contentItem();
  targets_.push_back({face});
  listing_.open_window(role, role == Role::dialog ? qt::view_of(name_of(dialog).toUtf8()) : "", {},
                       is_embedded ? dialogs_.get_id(dialog, window->winId()) : window->winId());
  set(Property::label, text_of(dialog, "title"));
  listing_.set_flag(Property::modal, is_modal_dialog(face));
  listing_.set_flag(Property::blocked, is_blocked);
  listing_.set_flag(Property::active, is_active);
  listing_.set_flag(Property::saves, role == Role::file_dialog && takes_new_name(face));
  listing_.set_flag(Property::folders, dialog->inherits("QQuickFolderDialogImpl"));
  if (!is_opaque(role)) {
    read_children(face, true);
  } else if (QQuickItem* button = accepting_button_of(dialog)) {
    open(Role::button, {button}, QStringLiteral("accept"), {});
    listing_.close();
  }
  listing_.close();
}

void Reader::read_popup(QQuickItem* face) {
  QObject* popup = face->parent();
  if (role_of_popup(popup) == Role::panel || std::ranges::find(popups_read_, popup) != popups_read_.end())
    return;
  open(Role::popup, {face}, {}, {});
  if (popup->inherits("QQuickMenu")) {
    read_menu_contents(popup);
  } else {
    listing_.set_flag(Property::open, true);
    read_children(face, true);
  }
  listing_.close();
}

void Reader::read_children(const QQuickItem* parent, bool shown) {
  for (QQuickItem* child : parent->childItems()) read(child, shown);
}

void Reader::read(QQuickItem* item, bool shown) {
  const std::optional<Role> role = role_of(item);
  if (!role) return;
  shown = shown && item->isVisible() && item->opacity() > 0;
  if (role == Role::menu_item) return read_menu_item(item, shown);
  const bool is_container = role == Role::panel || role == Role::group || role == Role::toolbar;
  is_container ? read_container(item, *role, shown) : read_control(item, *role, shown);
}

void Reader::read_container(QQuickItem* item, Role role, bool shown) {
  const bool wanted = open_item(role, item, shown) || role == Role::panel;
  if (role == Role::group) set(Property::label, text_of(item, "title"));
  if (item->inherits("QQuickStackView") || item->inherits("QQuickSwipeView")) {
    // Pages take one another's place, and their widgets must not be taken for the same.
    if (QQuickItem* page = item_of(item, "currentItem")) {
      QString name = file_name_of(page);
      if (name.isEmpty()) name = name_of(page);
      if (name.isEmpty())
        name = "page " +
               QString::number(number_of(item, "currentIndex") + std::max(number_of(item, "depth"), 1));
      open(Role::group, {page}, name, {shown});
      read(page, shown);
      listing_.close();
    }
  } else if (item->inherits("QQuickContainer")) {
    // Tab bars and button boxes lay their items out with a list view, which is no list to the user.
    for (int index = 0; index < number_of(item, "count"); ++index) {
      if (auto* child = call<QQuickItem*>(item, "itemAt", index)) read(child, shown);
    }
  } else if (wanted) {
    read_children(item, shown);
  }
  listing_.close();
}

}  // namespace dart::probe::quick
