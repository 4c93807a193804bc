#pragma once

#include <QQuickItem>

namespace dart::probe::quick {

// These are for Qt's own dialogs, each of which is a popup.
QQuickItem* accepting_button_of(QObject* dialog);
bool takes_new_name(const QQuickItem* file_dialog);
void choose_file(QQuickItem* file_dialog, const QUrl& file);

}  // namespace dart::probe::quick
