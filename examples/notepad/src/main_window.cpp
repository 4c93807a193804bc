#include "main_window.h"

#include <QApplication>
#include <QCloseEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QRegularExpression>
#include <QStatusBar>
#include <QStyle>
#include <QToolBar>
#include <algorithm>
#include <stdexcept>

#include "text_file.h"

MainWindow::MainWindow() {
  setObjectName("Notepad");
  resize(720, 480);
  editor_->setObjectName("Editor");
  editor_->setFrameShape(QFrame::NoFrame);
  editor_->document()->setDocumentMargin(16);
  editor_->document()->clearUndoRedoStacks();  // the margin counts as an edit
  editor_->setPlaceholderText("Start typing, or open a file");
  setCentralWidget(editor_);

  word_count_->setObjectName("Words");
  zoom_label_->setObjectName("Zoom");
  statusBar()->setContentsMargins(8, 0, 8, 0);
  statusBar()->setSizeGripEnabled(false);
  statusBar()->addWidget(word_count_);
  statusBar()->addPermanentWidget(zoom_label_);

  add_file_menu();
  add_edit_menu();
  add_view_menu();
  add_help_menu();

  connect(editor_, &QPlainTextEdit::textChanged, this, &MainWindow::show_word_count);
  connect(editor_, &QPlainTextEdit::modificationChanged, this, &QWidget::setWindowModified);
  set_path({});
  set_zoom(normal_zoom);
  show_word_count();
}

template <typename Slot>
QAction* MainWindow::add_action(QMenu* menu, const QString& label, const QKeySequence& shortcut, Slot slot) {
  QAction* action = menu->addAction(label);
  action->setShortcut(shortcut);
  connect(action, &QAction::triggered, this, slot);
  return action;
}

void MainWindow::add_file_menu() {
  QMenu* menu = menuBar()->addMenu("&File");
  QToolBar* toolbar = addToolBar("Toolbar");
  toolbar->setMovable(false);
  toolbar->setIconSize({16, 16});
  toolbar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  const auto add_to_toolbar = [&](QStyle::StandardPixmap icon, QAction* action) {
    action->setIcon(style()->standardIcon(icon));
    toolbar->addAction(action);
  };

  add_to_toolbar(QStyle::SP_FileIcon, add_action(menu, "&New", QKeySequence::New, [this] {
                   if (offer_to_save()) set_document({}, {});
                 }));
  add_to_toolbar(QStyle::SP_DialogOpenButton, add_action(menu, "&Open...", QKeySequence::Open, [this] {
                   if (!offer_to_save()) return;
                   const QString path = QFileDialog::getOpenFileName(this, "Open");
                   if (!path.isEmpty()) load(path);
                 }));
  add_to_toolbar(QStyle::SP_DialogSaveButton,
                 add_action(menu, "&Save", QKeySequence::Save, &MainWindow::save));
  add_action(menu, "Save &As...", {"Ctrl+Shift+S"}, &MainWindow::save_as);
  menu->addSeparator();
  add_action(menu, "&Quit", {"Ctrl+Q"}, &QWidget::close);
}

void MainWindow::add_edit_menu() {
  QMenu* menu = menuBar()->addMenu("&Edit");
  const auto enable_on = [this](auto signal, QAction* action) {
    action->setEnabled(false);
    connect(editor_, signal, action, &QAction::setEnabled);
  };
  enable_on(&QPlainTextEdit::undoAvailable,
            add_action(menu, "&Undo", QKeySequence::Undo, [this] { editor_->undo(); }));
  enable_on(&QPlainTextEdit::redoAvailable,
            add_action(menu, "&Redo", QKeySequence::Redo, [this] { editor_->redo(); }));
  menu->addSeparator();
  enable_on(&QPlainTextEdit::copyAvailable,
            add_action(menu, "Cu&t", QKeySequence::Cut, [this] { editor_->cut(); }));
  enable_on(&QPlainTextEdit::copyAvailable,
            add_action(menu, "&Copy", QKeySequence::Copy, [this] { editor_->copy(); }));
  add_action(menu, "&Paste", QKeySequence::Paste, [this] { editor_->paste(); });
  add_action(menu, "Select &All", QKeySequence::SelectAll, [this] { editor_->selectAll(); });
  menu->addSeparator();
  add_action(menu, "&Find...", QKeySequence::Find, [this] {
    find_dialog_->show();
    find_dialog_->activateWindow();
  });
}

void MainWindow::add_view_menu() {
  constexpr int zoom_step = 25;
  QMenu* menu = menuBar()->addMenu("&View");
  QAction* wrap = add_action(menu, "&Wrap Lines", {}, [this](bool wanted) {
    editor_->setLineWrapMode(wanted ? QPlainTextEdit::WidgetWidth : QPlainTextEdit::NoWrap);
  });
  wrap->setCheckable(true);
  wrap->setChecked(true);
  menu->addSeparator();
  add_action(menu, "Zoom &In", QKeySequence::ZoomIn, [this] { set_zoom(zoom_ + zoom_step); });
  add_action(menu, "Zoom &Out", QKeySequence::ZoomOut, [this] { set_zoom(zoom_ - zoom_step); });
  reset_zoom_ = add_action(menu, "&Reset Zoom", {}, &MainWindow::reset_zoom);
}

void MainWindow::add_help_menu() {
  add_action(menuBar()->addMenu("&Help"), "&About", {}, [this] {
    QMessageBox::about(this, "About Notepad",
                       "Notepad " + QApplication::applicationVersion() + "\nA small editor for plain text.");
  });
}

void MainWindow::load(const QString& path) {
  try {
    set_document(path, read_text_file(path));
  } catch (const std::runtime_error& error) {
    QMessageBox::warning(this, "Cannot Open", path + ": " + error.what());
  }
}

void MainWindow::closeEvent(QCloseEvent* event) { event->setAccepted(offer_to_save()); }

void MainWindow::set_document(const QString& path, const QString& text) {
  editor_->setPlainText(text);
  set_path(path);
}

void MainWindow::set_path(const QString& path) {
  path_ = path;
  setWindowTitle((path.isEmpty() ? "Untitled" : QFileInfo(path).fileName()) + "[*] - Notepad");
  editor_->document()->setModified(false);
  setWindowModified(false);
}

bool MainWindow::offer_to_save() {
  if (!editor_->document()->isModified()) return true;
  const auto answer = QMessageBox::question(this, "Unsaved Changes", "Save your changes first?",
                                            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
  return answer == QMessageBox::Save ? save() : answer == QMessageBox::Discard;
}

bool MainWindow::save() { return path_.isEmpty() ? save_as() : save_to(path_); }

bool MainWindow::save_as() {
  const QString path = QFileDialog::getSaveFileName(this, "Save As", path_);
  return !path.isEmpty() && save_to(path);
}

bool MainWindow::save_to(const QString& path) {
  try {
    write_text_file(path, editor_->toPlainText());
  } catch (const std::runtime_error& error) {
    QMessageBox::warning(this, "Cannot Save", path + ": " + error.what());
    return false;
  }
  set_path(path);
  return true;
}

void MainWindow::set_zoom(int percent) {
  constexpr double normal_points = 12;
  zoom_ = std::clamp(percent, 50, 200);
  QFont font = editor_->font();
  font.setPointSizeF(normal_points * zoom_ / normal_zoom);
  editor_->setFont(font);
  zoom_label_->setText(QString("%1%").arg(zoom_));
  reset_zoom_->setEnabled(zoom_ != normal_zoom);
}

void MainWindow::reset_zoom() {
#ifdef NOTEPAD_REGRESSION
  zoom_ = normal_zoom;
#else
  set_zoom(normal_zoom);
#endif
}

void MainWindow::show_word_count() {
  static const QRegularExpression blanks("\\s+");
  const auto words = editor_->toPlainText().split(blanks, Qt::SkipEmptyParts).size();
  word_count_->setText(QString(words == 1 ? "%1 word" : "%1 words").arg(words));
}
