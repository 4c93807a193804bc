#include "platform/probe/adapters/qt_widgets/text_style.h"

#include <QApplication>
#include <QStringList>
#include <QTextBlock>
#include <QTextDocument>
#include <QTextList>

#include "platform/probe/adapter.h"

namespace dart::probe::qt {
namespace {

constexpr int most_runs = 16;

QStringList words_for_run(const QTextCharFormat& format) {
  QStringList words = emphasis_of(format.font());
  if (format.fontStrikeOut()) words << "struck";
  if (format.fontPointSize() > 0) words << QString::number(format.fontPointSize()) + "pt";
  if (format.hasProperty(QTextFormat::ForegroundBrush)) words << format.foreground().color().name();
  if (format.isImageFormat()) words << "image";
  return words;
}

QStringList words_for_block(const QTextBlock& block) {
  const QTextBlockFormat format = block.blockFormat();
  QStringList words;
  if (format.alignment() & Qt::AlignRight) words << "right";
  if (format.alignment() & Qt::AlignHCenter) words << "centred";
  if (format.alignment() & Qt::AlignJustify) words << "justified";
  if (format.indent() > 0) words << "indent" + QString::number(format.indent());
  if (format.headingLevel() > 0) words << "heading" + QString::number(format.headingLevel());
  if (format.marker() != QTextBlockFormat::MarkerType::NoMarker) {
    words << (format.marker() == QTextBlockFormat::MarkerType::Checked ? "ticked" : "unticked");
  }
  if (const QTextList* list = block.textList()) {
    words << QStringLiteral("list%1/%2").arg(list->format().style()).arg(list->format().indent());
  }
  return words;
}

QStringList font_words_for(const QTextCharFormat& format) {
  QStringList words;
  const QStringList families = format.fontFamilies().toStringList();
  // Qt 5 may have only the older property.
  words << (families.isEmpty() ? format.stringProperty(QTextFormat::FontFamily) : families.first());
  if (const int steps = format.intProperty(QTextFormat::FontSizeAdjustment))
    words << QString::asprintf("size%+d", steps);
  words.removeAll(QString());
  return words;
}

template <typename OfBlock, typename OfRun>
QStringList runs_of(const QTextDocument* document, OfBlock of_block, OfRun of_run) {
  QStringList runs;
  const auto add = [&](const QStringList& words, const QString& where) {
    if (!words.isEmpty()) runs << words.join(' ') + ' ' + where;
  };
  int blocks = 0;
  for (auto block = document->begin(); block.isValid() && ++blocks <= most_runs; block = block.next()) {
    add(of_block(block), QString::number(block.position()));
    for (auto part = block.begin(); !part.atEnd() && runs.size() < most_runs; ++part) {
      const QTextFragment run = part.fragment();
      add(of_run(run.charFormat()), QStringLiteral("%1+%2").arg(run.position()).arg(run.length()));
    }
  }
  return runs;
}

}  // namespace

QStringList emphasis_of(const QFont& font) {
  QStringList words;
  if (font.bold()) words << "bold";
  if (font.italic()) words << "italic";
  if (font.underline()) words << "underlined";
  return words;
}

QString style_of(const QTextDocument* document) {
  return runs_of(document, words_for_block, words_for_run).join("; ");
}

QString fonts_of(const QTextDocument* document, bool with_runs) {
  QStringList fonts;
  const QFont font = document->defaultFont();
  if (font.family() != QApplication::font().family() || font.pointSize() != QApplication::font().pointSize())
    fonts << QString::fromStdString(font_text(font.family().toStdString(), font.pointSizeF()));
  if (with_runs) fonts << runs_of(document, [](const QTextBlock&) { return QStringList(); }, font_words_for);
  return fonts.join("; ");
}

}  // namespace dart::probe::qt
