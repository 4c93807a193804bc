#pragma once

#include <QLabel>
#include <QMainWindow>
#include <QPlainTextEdit>

#include "find_dialog.h"

class MainWindow : public QMainWindow {
 public:
  MainWindow();

  void load(const QString& path);

 protected:
  void closeEvent(QCloseEvent* event) override;

 private:
  template <typename Slot>
  QAction* add_action(QMenu* menu, const QString& label, const QKeySequence& shortcut, Slot slot);
  void add_file_menu();
  void add_edit_menu();
  void add_view_menu();
  void add_help_menu();

  void set_document(const QString& path, const QString& text);
  void set_path(const QString& path);
  // Each is false if the user cancels or the file cannot be written.
  bool offer_to_save();
  bool save();
  bool save_as();
  bool save_to(const QString& path);

  void set_zoom(int percent);
  void reset_zoom();
  void show_word_count();

  static constexpr int normal_zoom = 100;

  QString path_;  // empty until the document has a file
  int zoom_ = normal_zoom;
  QPlainTextEdit* editor_ = new QPlainTextEdit;
  FindDialog* find_dialog_ = new FindDialog(editor_, this);
  QLabel* word_count_ = new QLabel;
  QLabel* zoom_label_ = new QLabel;
  QAction* reset_zoom_ = nullptr;
};
