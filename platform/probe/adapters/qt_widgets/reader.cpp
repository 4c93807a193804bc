#include "platform/probe/adapters/qt_widgets/reader.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGroupBox>
#include <QLabel>
#include <QMenu>
#include <QStatusBar>
#include <QTabBar>
#include <QTabWidget>
#include <QToolBar>
#include <algorithm>

#include "platform/probe/adapters/qt/text.h"

namespace dart::probe::qt {
namespace {

bool is_behind(const QWidget* window, const QWidget* modal) {
  while (window != nullptr && window != modal) window = window->parentWidget();
  return window != modal;
}

}  // namespace

bool Reader::open(Role role, const Target& target, const QString& name, protocol::Traits traits) {
  targets_.push_back(target);
  // Qt's names for its own parts change between versions.
  const bool is_own = !name.startsWith(QLatin1String("qt_")) && !name.startsWith(QLatin1String("_q_"));
  listing_.open(role, is_own ? view_of(name.toUtf8()) : "", traits);
  return traits.shown || options_.hidden;
}

bool Reader::open_widget(Role role, QWidget* widget, bool shown) {
  if (!open(role, {widget}, widget->objectName(), {shown}) || role == Role::panel) return false;
  listing_.set_flag(Property::disabled, !widget->isEnabled());
  if (options_.geometry) {
    const QPoint corner = widget->mapTo(widget->window(), QPoint());
    set(Property::geometry, QStringLiteral("%1x%2+%3+%4")
                                .arg(widget->width())
                                .arg(widget->height())
                                .arg(corner.x())
                                .arg(corner.y()));
  }
  if (options_.colours) {
    set(Property::colour, widget->palette().color(widget->foregroundRole()).name() + " on " +
                              widget->palette().color(widget->backgroundRole()).name());
  }
  return true;
}

void Reader::set(Property property, const QString& value) { set_text(listing_, property, value); }

void Reader::set_label(const QString& with_mnemonic) {
  set(Property::label, without_mnemonic(with_mnemonic));
}

void Reader::set_caption(const QWidget* field) {
  QString caption = field->accessibleName();
  for (QObject* sibling : field->parent() != nullptr ? field->parent()->children() : QObjectList()) {
    const auto* label = qobject_cast<QLabel*>(sibling);
    if (label != nullptr && label->buddy() == field && caption.isEmpty()) caption = label->text();
  }
  set_label(caption);
}

void Reader::set_context_menu(const QWidget* widget) {
  const auto policy = widget->contextMenuPolicy();
  listing_.set_flag(Property::context_menu,
                    policy == Qt::CustomContextMenu || policy == Qt::ActionsContextMenu ||
                        (policy == Qt::DefaultContextMenu && !class_of(widget).own_name.empty()));
}

void Reader::read_windows() {
  list_versions(listing_);
  // Qt lists them in no fixed order. X ids are handed out in the order in which windows were first shown.
  QWidgetList windows = QApplication::topLevelWidgets();
  std::sort(windows.begin(), windows.end(),
            [](auto* left, auto* right) { return left->internalWinId() < right->internalWinId(); });
  for (QWidget* window : windows) {
    const Qt::WindowType type = window->windowType();
    if (type != Qt::Popup && type != Qt::ToolTip && type != Qt::SplashScreen) read_window(window);
  }
  for (QWidget* popup : windows) {
    if (popup->windowType() == Qt::Popup && popup->isVisible()) read_popup(popup);
  }
}

void Reader::read_window(QWidget* window) {
  const WidgetClass& type = class_of(window);
  QString name = window->objectName();
  // Designer's default names say nothing, and many classes share them.
  if (name.isEmpty() || name == QLatin1String("Dialog") || name == QLatin1String("Form") ||
      is_opaque(type.as_window)) {
    name = is_opaque(type.as_window) ? QString() : QString::fromStdString(type.own_name);
  }
  const bool shown = window->isVisible() && !window->testAttribute(Qt::WA_DontShowOnScreen);
  if (!shown && (!options_.hidden || name.isEmpty())) return;
  targets_.push_back({window});
  listing_.open_window(type.as_window, view_of(name.toUtf8()), {shown}, window->internalWinId());
  set(Property::label,
      window->windowTitle().replace(QLatin1String("[*]"), window->isWindowModified() ? "*" : ""));
  const QWidget* modal = QApplication::activeModalWidget();
  listing_.set_flag(Property::modal, window->isModal());
  listing_.set_flag(Property::blocked, shown && modal != nullptr && is_behind(window, modal));
  listing_.set_flag(Property::active, window == (modal != nullptr ? modal : QApplication::activeWindow()));
  listing_.set_flag(Property::resizable,
                    type.as_window == Role::window && window->minimumSize() != window->maximumSize());
  if (is_opaque(type.as_window)) {
    read_opaque_dialog(window);
  } else if (type.kind == Kind::other || type.kind == Kind::dock) {
    read_children(window, shown);
  } else {
    read(window, shown);
  }
  listing_.close();
}

void Reader::read_popup(QWidget* popup) {
  if (std::ranges::find(popups_read_, popup) != popups_read_.end()) return;
  open(Role::popup, {popup}, {}, {});
  if (auto* menu = qobject_cast<QMenu*>(popup)) {
    read_menu_contents(menu, true);
  } else {
    listing_.set_flag(Property::open, true);
    read(popup, true);
  }
  listing_.close();
}

void Reader::read_opaque_dialog(QWidget* dialog) {
  if (const auto* files = qobject_cast<QFileDialog*>(dialog)) {
    listing_.set_flag(Property::saves, files->acceptMode() == QFileDialog::AcceptSave);
    listing_.set_flag(Property::folders, files->fileMode() == QFileDialog::Directory);
  }
  listing_.set_flag(Property::answerable,
                    dialog->inherits("QFontDialog") || dialog->inherits("QColorDialog"));
  const auto* box = dialog->findChild<QDialogButtonBox*>();
  if (box == nullptr || class_of(dialog).as_window == Role::print_dialog) return;
  for (QAbstractButton* button : box->buttons()) {
    if (box->buttonRole(button) != QDialogButtonBox::AcceptRole) continue;
    open(Role::button, {button}, QStringLiteral("accept"), {});
    listing_.close();
  }
}

void Reader::read_children(QWidget* parent, bool shown) {
  for (QObject* child : parent->children()) {
    auto* widget = qobject_cast<QWidget*>(child);
    if (widget != nullptr && !widget->isWindow()) read(widget, shown && !widget->isHidden());
  }
}

void Reader::read(QWidget* widget, bool shown) {
  const WidgetClass& type = class_of(widget);
  const auto is_widget = [](const QObject* child) { return child->isWidgetType(); };
  if (type.kind == Kind::decoration) return;
  if (type.kind == Kind::quick_scene) return read_scene(widget, shown);
  if (type.kind == Kind::other && !type.own_name.empty() &&
      std::ranges::none_of(widget->children(), is_widget)) {
    read_control(widget, Kind::scrolled_canvas, shown);
  } else if (type.kind <= Kind::scroller) {
    read_container(widget, type.kind, shown);
  } else {
    read_control(widget, type.kind, shown);
  }
}

void Reader::read_container(QWidget* widget, Kind kind, bool shown) {
  // A dock behind another's tab is only moved out of sight.
  shown = shown && (kind != Kind::dock || widget->geometry().right() >= 0);
  auto* group = kind == Kind::group_box ? static_cast<QGroupBox*>(widget) : nullptr;
  const Role role = group != nullptr && group->isCheckable()      ? Role::checkbox
                    : group != nullptr || kind == Kind::subwindow ? Role::group
                    : kind == Kind::toolbar                       ? Role::toolbar
                    : kind == Kind::dock                          ? Role::dock
                                                                  : Role::panel;
  // What is inside a hidden container of its own does not affect how its neighbours are numbered.
  if (open_widget(role, widget, shown)) {
    if (kind != Kind::subwindow) set_label(group != nullptr ? group->title() : widget->windowTitle());
    listing_.set_flag(Property::checked, group != nullptr && group->isChecked());
  } else if (role != Role::panel) {
    listing_.close();
    return;
  }
  if (kind == Kind::menu_bar) {
    read_actions(widget, shown);
  } else if (kind == Kind::toolbar) {
    set_separators(widget);
    // A button that the toolbar has no room for is hidden, but is still there.
    for (QAction* action : widget->actions()) {
      QWidget* button = static_cast<QToolBar*>(widget)->widgetForAction(action);
      if (button != nullptr && !action->isSeparator()) read(button, shown && action->isVisible());
    }
  } else if (kind == Kind::tab_widget) {
    auto* pages = static_cast<QTabWidget*>(widget);
    read_tabs(pages->tabBar(), pages, shown);
    for (const Qt::Corner corner : {Qt::TopLeftCorner, Qt::TopRightCorner}) {
      if (QWidget* extra = pages->cornerWidget(corner)) read(extra, shown && !extra->isHidden());
    }
  } else if (kind == Kind::tab_bar) {
    read_tabs(static_cast<QTabBar*>(widget), nullptr, shown);
  } else {
    if (kind == Kind::status_bar) {
      open(Role::label, {widget}, QStringLiteral("status message"), {shown});
      set(Property::text, static_cast<QStatusBar*>(widget)->currentMessage());
      listing_.close();
    }
    read_children(widget, shown);
  }
  listing_.close();
}

void Reader::read_tabs(QTabBar* bar, QTabWidget* pages, bool shown) {
  const bool holds_documents = bar->tabsClosable() || (bar->isMovable() && pages != nullptr);
  for (int index = 0; index < bar->count(); ++index) {
    QWidget* page = pages != nullptr ? pages->widget(index) : nullptr;
    const bool current = index == bar->currentIndex();
    const QString name = page != nullptr && !holds_documents ? page->objectName() : QString();
    open(Role::tab, {.widget = bar, .part = Target::Part::tab, .index = index}, name,
         {shown && bar->isTabVisible(index), holds_documents});
    set_label(bar->tabText(index));
    listing_.set_flag(Property::selected, current);
    listing_.set_flag(Property::disabled, !bar->isEnabled() || !bar->isTabEnabled(index));
    listing_.set_flag(Property::read_only, bar->isHidden());
    if (auto* closer = qobject_cast<QAbstractButton*>(bar->tabButton(index, QTabBar::RightSide))) {
      open(Role::button, {closer}, QStringLiteral("close tab"), {shown && !bar->isHidden()});
      listing_.close();
    }
    if (page != nullptr && (current || options_.hidden)) read(page, shown && current);
    listing_.close();
  }
}

}  // namespace dart::probe::qt
