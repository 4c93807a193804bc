#include "platform/probe/adapters/qt_quick/dialogs.h"

#include <QQuickWindow>
#include <algorithm>
#include <utility>

#include "platform/probe/adapters/qt_quick/items.h"

namespace dart::probe::quick {

QQuickItem* accepting_button_of(QObject* dialog) {
  for (QObject* box : dialog->findChildren<QObject*>()) {
    if (!box->inherits("QQuickDialogButtonBox")) continue;
    for (int index = 0; index < number_of(box, "count"); ++index) {
      auto* button = call<QQuickItem*>(box, "itemAt", index);
      for (const QObject* attached : button->children()) {
        constexpr int accept_role = 0;  // DialogButtonBox.AcceptRole
        if (attached->inherits("QQuickDialogButtonBoxAttached") &&
            number_of(attached, "buttonRole") == accept_role)
          return button;
      }
    }
  }
  return nullptr;
}

// The mode is kept by the application's FileDialog, which the popup does not lead to.
bool takes_new_name(const QQuickItem* file_dialog) {
  constexpr int save_file = 2;  // FileDialog.SaveFile
  const QWindow* host = file_dialog->window();
  if (is_popup_window(host) && host->transientParent() != nullptr) host = host->transientParent();
  return std::ranges::any_of(host->findChildren<QObject*>(), [](const QObject* object) {
    return object->inherits("QQuickFileDialog") && flag_of(object, "visible") &&
           number_of(object, "fileMode") == save_file;
  });
}

void choose_file(QQuickItem* file_dialog, const QUrl& file) {
  QObject* popup = file_dialog->parent();
  popup->setProperty(popup->inherits("QQuickFolderDialogImpl") ? "selectedFolder" : "selectedFile", file);
}

}  // namespace dart::probe::quick
