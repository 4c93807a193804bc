#include <gmock/gmock.h>

#include "platform/sandbox/enclosure.h"

int main(int argc, char** argv) {
  if (const auto status = dart::run_as_helper(argc, argv)) return *status;
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
