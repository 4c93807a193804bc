#pragma once

#include <xcb/xcb.h>

#include <cstdlib>
#include <filesystem>
#include <memory>
#include <string_view>

namespace dart {

struct Rectangle {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

struct FreeReply {
  void operator()(void* reply) const { std::free(reply); }
};
template <typename T>
using XReply = std::unique_ptr<T, FreeReply>;

// dart-ci's own connection to a worker's X server.
class XConnection {
 public:
  explicit XConnection(const std::filesystem::path& socket);

  [[nodiscard]] xcb_connection_t* get() const { return connection_.get(); }
  [[nodiscard]] xcb_window_t root() const { return screen_->root; }
  [[nodiscard]] Rectangle screen() const {
    return {0, 0, screen_->width_in_pixels, screen_->height_in_pixels};
  }

  // Waits for a reply, which is null after an error: `ask(xcb_get_geometry, xcb_get_geometry_reply, window)`.
  template <typename Request, typename Collect, typename... Arguments>
  auto ask(Request request, Collect collect, Arguments... arguments) const {
    auto* reply = collect(get(), request(get(), arguments...), nullptr);
    return XReply<std::remove_pointer_t<decltype(reply)>>(reply);
  }

  [[nodiscard]] xcb_atom_t atom(std::string_view name) const;

  // Returns when the server has carried out every request so far, with the number of those.
  unsigned sync() const;

  // Both ends count requests. After the server has gone back to an earlier copy of itself, this makes up for
  // the ones that it has forgotten.
  void pad_requests(unsigned count) const;

 private:
  std::unique_ptr<xcb_connection_t, decltype(&xcb_disconnect)> connection_;
  const xcb_screen_t* screen_ = nullptr;
};

}  // namespace dart
