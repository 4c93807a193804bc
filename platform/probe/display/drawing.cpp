#include "platform/probe/display/drawing.h"

#include <cstdint>

#include "platform/probe/interpose.h"
#include "platform/probe/link.h"

namespace dart::probe {
namespace {

using RequestHandler = int (*)(void* client);
constexpr int put_image_opcode = 72;
RequestHandler put_image = nullptr;

}  // namespace

void make_drawing_optional() {
  auto* handlers = static_cast<RequestHandler*>(dlsym(RTLD_DEFAULT, "ProcVector"));
  if (handlers == nullptr) return;
  put_image = handlers[put_image_opcode];
  handlers[put_image_opcode] = [](void* client) { return board().paint ? put_image(client) : 0; };
}

}  // namespace dart::probe

// The server draws nearly everything else through these three functions of pixman.

INTERPOSED int pixman_fill(std::uint32_t* bits, int stride, int depth, int x, int y, int width, int height,
                           std::uint32_t colour) {
  return dart::probe::board().paint ? REAL(pixman_fill)(bits, stride, depth, x, y, width, height, colour) : 1;
}

INTERPOSED int pixman_blt(std::uint32_t* from, std::uint32_t* to, int from_stride, int to_stride,
                          int from_depth, int to_depth, int from_x, int from_y, int x, int y, int width,
                          int height) {
  if (!dart::probe::board().paint) return 1;
  return REAL(pixman_blt)(from, to, from_stride, to_stride, from_depth, to_depth, from_x, from_y, x, y, width,
                          height);
}

INTERPOSED void pixman_image_composite(int operation, void* source, void* mask, void* target,
                                       std::int16_t source_x, std::int16_t source_y, std::int16_t mask_x,
                                       std::int16_t mask_y, std::int16_t x, std::int16_t y,
                                       std::uint16_t width, std::uint16_t height) {
  if (!dart::probe::board().paint) return;
  REAL(pixman_image_composite)(operation, source, mask, target, source_x, source_y, mask_x, mask_y, x, y,
                               width, height);
}
