#include "platform/display/screenshot.h"

#include <png.h>

#include <array>
#include <vector>

#include "engine/support/error.h"

namespace dart {
namespace {

bool contains(Rectangle box, int grown_by, int x, int y) {
  return x >= box.x - grown_by && x < box.x + box.width + grown_by && y >= box.y - grown_by &&
         y < box.y + box.height + grown_by;
}

}  // namespace

void save_screenshot(const XConnection& x, Rectangle area, std::optional<Rectangle> mark,
                     const std::filesystem::path& file) {
  const auto image = x.ask(xcb_get_image, xcb_get_image_reply, XCB_IMAGE_FORMAT_Z_PIXMAP, x.root(), area.x,
                           area.y, area.width, area.height, ~0U);
  if (!image) throw Error("the private X server gave no picture for {}", file.string());
  constexpr std::array<std::uint8_t, 3> red_as_bgr{0x20, 0x20, 0xe8};
  const std::uint8_t* pixel = xcb_get_image_data(image.get());
  std::vector<std::uint8_t> pixels;
  for (int row = area.y; row < area.y + area.height; ++row) {
    for (int column = area.x; column < area.x + area.width; ++column, pixel += 4) {
      const bool in_frame = mark && contains(*mark, 1, column, row) && !contains(*mark, -2, column, row);
      const std::uint8_t* colour = in_frame ? red_as_bgr.data() : pixel;
      pixels.insert(pixels.end(), colour, colour + 3);
    }
  }
  std::filesystem::create_directories(file.parent_path());
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(area.width),
                .height = static_cast<png_uint_32>(area.height),
                .format = PNG_FORMAT_BGR,
                .flags = PNG_IMAGE_FLAG_FAST};
  if (png_image_write_to_file(&png, file.c_str(), 0, pixels.data(), 0, nullptr) == 0) {
    throw Error("cannot write {}: {}", file.string(), png.message);
  }
}

}  // namespace dart
