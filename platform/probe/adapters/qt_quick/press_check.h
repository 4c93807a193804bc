#pragma once

class QQuickItem;

namespace dart::probe::quick {

// The next button press should reach `item`.
void expect_press_at(QQuickItem* item);
bool take_missed_press();

}  // namespace dart::probe::quick
