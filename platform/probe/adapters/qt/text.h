#pragma once

#include <QCoreApplication>
#include <QString>
#include <string_view>

#include "platform/probe/adapter.h"

namespace dart::probe::qt {

inline std::string_view view_of(const QByteArray& bytes) {
  return {bytes.constData(), static_cast<std::size_t>(bytes.size())};
}

inline void set_text(Listing& listing, Property property, const QString& value) {
  if (!value.isEmpty()) listing.set(property, view_of(value.left(most_characters).toUtf8()));
}

inline QString without_mnemonic(const QString& text) {
  QString label = text.left(text.indexOf('\t'));
  for (auto at = label.indexOf('&'); at >= 0; at = label.indexOf('&', at + 1)) label.remove(at, 1);
  return label;
}

inline void list_versions(Listing& listing) {
  listing.version(qVersion());
  listing.version(QT_VERSION_STR);
  listing.version(view_of(QCoreApplication::applicationVersion().toUtf8()));
}

}  // namespace dart::probe::qt
