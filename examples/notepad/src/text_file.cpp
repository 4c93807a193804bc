#include "text_file.h"

#include <QFile>
#include <QSaveFile>
#include <stdexcept>

QString read_text_file(const QString& path) {
  QFile file(path);
  if (!file.open(QIODevice::ReadOnly | QIODevice::Text))
    throw std::runtime_error(file.errorString().toStdString());
  return QString::fromUtf8(file.readAll());
}

void write_text_file(const QString& path, const QString& text) {
  QSaveFile file(path);
  if (!file.open(QIODevice::WriteOnly) || file.write(text.toUtf8()) < 0 || !file.commit()) {
    throw std::runtime_error(file.errorString().toStdString());
  }
}
