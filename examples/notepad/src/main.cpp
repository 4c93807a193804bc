#include <QApplication>

#include "main_window.h"

int main(int argc, char** argv) {
  const QApplication application(argc, argv);
  QApplication::setApplicationName("Notepad");
  QApplication::setApplicationVersion(NOTEPAD_VERSION);

  MainWindow window;
  window.show();
  if (argc > 1) window.load(QApplication::arguments().at(1));
  return QApplication::exec();
}
