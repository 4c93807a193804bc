#pragma once

#include <QCheckBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>

// Modeless. It selects the next match in the editor, going round at the end.
class FindDialog : public QDialog {
 public:
  FindDialog(QPlainTextEdit* editor, QWidget* parent);

 private:
  void find_next();

  QPlainTextEdit* editor_;
  QLineEdit* query_ = new QLineEdit;
  QCheckBox* match_case_ = new QCheckBox("Match &case");
  QCheckBox* whole_words_ = new QCheckBox("&Whole words");
  QLabel* result_ = new QLabel;
};
