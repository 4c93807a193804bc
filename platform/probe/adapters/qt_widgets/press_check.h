#pragma once

class QWidget;

namespace dart::probe::qt {

// The next button press should reach `widget`.
void expect_press_at(QWidget* widget);
bool take_missed_press();

}  // namespace dart::probe::qt
