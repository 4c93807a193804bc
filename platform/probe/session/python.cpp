#include "platform/probe/session/python.h"

#include <dlfcn.h>

#include <atomic>
#include <string>
#include <utility>

#include "platform/probe/link.h"
#include "platform/probe/session/stack_message.h"

namespace dart::probe {
namespace {

constexpr char python_source[] = {
#embed "report_exceptions.py" suffix(, 0)
};

template <typename Signature>
Signature* find_python_function(const char* name) {
  return reinterpret_cast<Signature*>(dlsym(RTLD_DEFAULT, name));
}

}  // namespace

void watch_python_exceptions() {
  static constinit std::atomic<bool> is_installed = false;
  const std::string_view program = get_program_path();
  if (!program.substr(program.rfind('/') + 1).starts_with("python") || is_installed.exchange(true)) return;
  auto* const run_string =
      find_python_function<void*(const char*, int, void*, void*, void*)>("PyRun_StringFlags");
  if (run_string == nullptr) return;

  constexpr int file_input = 257;
  const std::string source = std::string(python_source) + "\ninstall_hooks('" +
                             link_address(protocol::fault_file).sun_path + "', " +
                             std::to_string(std::to_underlying(protocol::Reply::managed_fault)) + ")\n";
  const int lock_state = find_python_function<int()>("PyGILState_Ensure")();
  void* const globals = find_python_function<void*()>("PyDict_New")();
  find_python_function<int(void*, const char*, void*)>("PyDict_SetItemString")(
      globals, "__builtins__", find_python_function<void*()>("PyEval_GetBuiltins")());
  // Before Python 3.8 there are no such hooks.
  if (run_string(source.c_str(), file_input, globals, globals, nullptr) == nullptr)
    find_python_function<void()>("PyErr_Clear")();
  find_python_function<void(int)>("PyGILState_Release")(lock_state);
}

}  // namespace dart::probe
