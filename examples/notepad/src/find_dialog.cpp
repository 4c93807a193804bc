#include "find_dialog.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

FindDialog::FindDialog(QPlainTextEdit* editor, QWidget* parent) : QDialog(parent), editor_(editor) {
  setObjectName("Find");
  setWindowTitle("Find");
  setMinimumWidth(340);
  query_->setObjectName("Query");
  result_->setObjectName("Result");

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  QPushButton* next = buttons->addButton("Find &Next", QDialogButtonBox::ActionRole);
  next->setEnabled(false);
  connect(next, &QPushButton::clicked, this, &FindDialog::find_next);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(query_, &QLineEdit::textChanged, this, [this, next](const QString& query) {
    next->setEnabled(!query.isEmpty());
    result_->clear();
  });

  auto* form = new QFormLayout(this);
  form->addRow("&Find:", query_);
  form->addRow(QString(), match_case_);
  form->addRow(QString(), whole_words_);
  form->addRow(QString(), result_);
  form->addRow(buttons);
  next->setDefault(true);  // has no effect until the button is in the dialog
}

void FindDialog::find_next() {
  QTextDocument::FindFlags flags;
  flags.setFlag(QTextDocument::FindCaseSensitively, match_case_->isChecked());
  flags.setFlag(QTextDocument::FindWholeWords, whole_words_->isChecked());

  QTextCursor match = editor_->document()->find(query_->text(), editor_->textCursor(), flags);
  if (match.isNull()) match = editor_->document()->find(query_->text(), 0, flags);
  if (match.isNull()) return result_->setText("No match");
  editor_->setTextCursor(match);
  result_->setText(QString("Found on line %1").arg(match.blockNumber() + 1));
}
