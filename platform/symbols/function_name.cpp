#include "platform/symbols/function_name.h"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

namespace dart {
namespace {

// The parameters are the last parentheses: earlier ones belong to "operator()" or to an enclosing function.
std::string_view without_parameters(std::string_view signature) {
  int depth = 0;
  for (std::size_t end = signature.rfind(')') + 1; end-- > 0;) {
    if (signature[end] == ')') ++depth;
    if (signature[end] == '(' && --depth == 0) return signature.substr(0, end);
  }
  return signature;
}

// Only templates have one. It ends at the last space outside brackets.
std::string_view without_return_type(std::string_view name) {
  if (!name.ends_with('>')) return name;
  const std::string_view head = name.substr(0, name.find("::operator"));
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < head.size() && !head.substr(start).starts_with("operator"); ++at) {
    if (head[at] == '<' || head[at] == '(') ++depth;
    if (head[at] == '>' || head[at] == ')') --depth;
    if (head[at] == ' ' && depth == 0 && !head.substr(at).starts_with(" const::")) start = at + 1;
  }
  return name.substr(start);
}

std::string without_abi_tags(std::string name) {
  for (std::size_t start = 0; (start = name.find("[abi:", start)) != std::string::npos;) {
    name.erase(start, name.find(']', start) - start + 1);
  }
  return name;
}

}  // namespace

std::string function_name(std::string_view symbol) {
  std::string bare(symbol.substr(0, symbol.find_first_of(".@")));
  if (!bare.starts_with("_Z")) return bare;
  const std::unique_ptr<char, void (*)(void*)> signature(
      abi::__cxa_demangle(bare.c_str(), nullptr, nullptr, nullptr), std::free);
  if (!signature) return bare;
  return without_abi_tags(std::string(without_return_type(without_parameters(signature.get()))));
}

}  // namespace dart
