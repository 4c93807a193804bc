#include <stdlib.h>

#include "steps.h"

void end_step(int length) { (void)length; }

int run_dialog(int choices) { return atoi(getenv("ANSWER")) % choices; }

void end_test(int length) {
  (void)length;
  exit(0);
}
