#pragma once

#include <poll.h>

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "platform/probe/adapters/at_spi/message.h"

namespace dart::probe::atspi {

// The application's D-Bus, with nobody else on it. Being inside the process, it is saved with every snapshot,
// and a call takes one hop. Only one thread may use it.
class Bus {
 public:
  using Answer = std::function<void(const Values&)>;

  explicit Bus(const char* path);

  // Something else to attend to whenever the bus waits.
  void also_serve(int descriptor, std::function<void()> serve);

  // What to wait on before `serve`, which takes what has come and never blocks.
  [[nodiscard]] std::vector<pollfd> descriptors() const;
  void serve();

  [[nodiscard]] bool has_application() const { return application_ != nullptr; }

  // Calls are only queued, so that many travel together. `interface` is what follows "org.a11y.atspi.".
  template <typename... Arguments>
  void call(const std::string& object, const char* interface, const char* method, const Answer& answer,
            Arguments... arguments) {
    send(with(new_call(object, full_name(interface), method), arguments...), answer);
  }
  void get(const std::string& object, const char* interface, const char* property, Answer answer);
  // A call that the application's event loop answers, after all that came before it.
  void ping(std::function<void()> answered);

  // Until every call has been answered or passed over, with those that the answers lead to. An application
  // that has stopped answering has hung, which dart-ci finds by the step's deadline.
  void await_answers();

 private:
  static std::string full_name(const char* interface) { return std::string("org.a11y.atspi.") + interface; }
  [[nodiscard]] DBusMessage* new_call(const std::string& object, const std::string& interface,
                                      const char* method) const;
  void send(Message message, Answer answer);
  void take(DBusConnection* from, DBusMessage* message);

  DBusWatch* listener_ = nullptr;
  std::map<DBusConnection*, std::string> names_;
  int connections_made_ = 0;
  DBusConnection* application_ = nullptr;
  std::map<std::uint32_t, Answer> awaited_;  // by the call's serial number
  int other_descriptor_ = -1;
  std::function<void()> serve_other_;
};

}  // namespace dart::probe::atspi
