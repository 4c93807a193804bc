#pragma once

// What stands in for a GUI toolkit in the subjects.
#ifdef __cplusplus
extern "C" {
#endif

// Ends a step of a test with that length.
void end_step(int length);

// Probed, it returns each answer below `choices` in a forked copy. Plain, it returns $ANSWER.
int run_dialog(int choices);

// Never returns. Probed, the process is killed, as a copy is.
void end_test(int length);

#ifdef __cplusplus
}
#endif
