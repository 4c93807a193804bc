#pragma once

#include <QStringList>

class QFont;
class QTextDocument;

namespace dart::probe::qt {

QStringList emphasis_of(const QFont& font);

// The formatting that the application gave to a document's text, in words: "bold 0-4; centred 0".
QString style_of(const QTextDocument* document);

// Its font, unless that is the usual one, and perhaps those of its first runs.
QString fonts_of(const QTextDocument* document, bool with_runs);

}  // namespace dart::probe::qt
