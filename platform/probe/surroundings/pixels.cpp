// While the X server is not drawing, the application need not send it its windows' pixels.
#include <cstdint>

#include "platform/probe/interpose.h"
#include "platform/probe/link.h"

// It returns a cookie, which is one number.
INTERPOSED unsigned xcb_put_image(void* connection, std::uint8_t format, std::uint32_t drawable,
                                  std::uint32_t context, std::uint16_t width, std::uint16_t height,
                                  std::int16_t x, std::int16_t y, std::uint8_t padding, std::uint8_t depth,
                                  std::uint32_t size, const std::uint8_t* data) {
  if (!dart::probe::board().paint) return 0;
  static const auto real =
      dart::probe::find_library_function<decltype(xcb_put_image)>("libxcb.so.1", __func__);
  return real(connection, format, drawable, context, width, height, x, y, padding, depth, size, data);
}

// Cairo sends GTK's pixels this way.
// NOLINTNEXTLINE(readability-identifier-naming): Xlib's name
INTERPOSED int XPutImage(void* display, unsigned long drawable, void* context, void* image, int source_x,
                         int source_y, int x, int y, unsigned width, unsigned height) {
  if (!dart::probe::board().paint) return 0;
  static const auto real = dart::probe::find_library_function<decltype(XPutImage)>("libX11.so.6", __func__);
  return real(display, drawable, context, image, source_x, source_y, x, y, width, height);
}
