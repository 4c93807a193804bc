#include "engine/model/machine/interpreter.h"

#include <duktape.h>

#include <cctype>
#include <cmath>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <print>

#include "engine/support/error.h"
#include "engine/support/text.h"

namespace dart::model {
namespace {

constexpr int most_seconds = 5;
constexpr std::size_t longest_value = 65'536;

constexpr const char* take_away_chance = R"(
Math.random = Date = function () { throw new Error('a model must do the same every time, so it has no Date and no Math.random'); };
Date.now = Date;
delete Duktape; delete performance; delete this.eval;
)";

bool is_in_name(unsigned char byte) {
  return std::isalnum(byte) != 0 || byte == '_' || byte == '$' || byte > 127;
}

std::string pop_text(duk_context* heap) {
  duk_size_t size = 0;
  const char* bytes = duk_safe_to_lstring(heap, -1, &size);
  std::string text(bytes, size);
  duk_pop(heap);
  return text;
}

// An exception inside Duktape's own calls would end the process.
void protect(duk_context* heap, int arguments, duk_safe_call_function function, std::string_view name) {
  if (duk_safe_call(heap, function, nullptr, arguments, 1) != DUK_EXEC_SUCCESS)
    throw Error("the variable {} cannot be kept: {}", name, printable(pop_text(heap)));
}

}  // namespace

std::set<std::string> names_in(std::string_view script) {
  std::set<std::string> names;
  for (std::size_t at = 0; at < script.size(); ++at) {
    const std::size_t start = at;
    while (at < script.size() && is_in_name(script[at])) ++at;
    if (at > start && (start == 0 || script[start - 1] != '.'))
      names.emplace(script.substr(start, at - start));
  }
  return names;
}

Interpreter::Interpreter()
    : heap_(duk_create_heap_default(), duk_destroy_heap),
      watchdog_([this](const std::stop_token& stop) { watch(stop); }) {
  run(compile({take_away_chance}, Form::lenient));
}

Interpreter::~Interpreter() = default;

// Duktape, as distributions build it, cannot be interrupted. So only ending the process ends such a loop.
void Interpreter::watch(const std::stop_token& stop) const {
  std::mutex mutex;
  std::condition_variable_any never;
  std::unique_lock lock(mutex);
  int seconds = 0;
  for (std::uint64_t seen = 0; !stop.stop_requested(); seen = runs_) {
    never.wait_for(lock, stop, std::chrono::seconds(1), [] { return false; });
    const Script* script = running_;
    seconds = script != nullptr && seen == runs_ ? seconds + 1 : 0;
    if (seconds < most_seconds) continue;
    std::print(stderr, "dart-ci: {}: this script has run for {} seconds: make its loop end\n",
               printable(script->source.place), most_seconds);
    std::_Exit(2);
  }
}

const Interpreter::Script& Interpreter::compile(Source source, Form form) {
  duk_context* heap = heap_.get();
  const std::string code = form == Form::local ? "function () {" + source.text + "\n}" : source.text;
  const duk_uint_t flags = form == Form::lenient  ? 0
                           : form == Form::strict ? DUK_COMPILE_STRICT
                                                  : DUK_COMPILE_STRICT | DUK_COMPILE_FUNCTION;
  if (duk_pcompile_lstring(heap, flags, code.data(), code.size()) != 0) {
    throw Error("{}: {} is not JavaScript (ECMAScript 5): {}", source.place,
                quote(first_bytes(source.text, 200)), printable(pop_text(heap)));
  }
  // The stash keeps it from the garbage collector.
  scripts_.push_back({std::move(source), duk_get_heapptr(heap, -1)});
  duk_push_heap_stash(heap);
  duk_swap_top(heap, -2);
  duk_put_prop_index(heap, -2, scripts_.size());
  duk_pop(heap);
  return scripts_.back();
}

void Interpreter::call(const Script& script) {
  duk_push_heapptr(heap_.get(), script.function);
  runs_.store(runs_.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  running_.store(&script, std::memory_order_release);
  const bool succeeded = duk_pcall(heap_.get(), 0) == DUK_EXEC_SUCCESS;
  running_.store(nullptr, std::memory_order_release);
  if (!succeeded) throw Error("{}: {}", script.source.place, printable(pop_text(heap_.get())));
}

Datum Interpreter::run(const Script& script) {
  call(script);
  return pop_datum(script.source.place);
}

bool Interpreter::test(const Script& script) {
  const Datum value = run(script);
  if (value.kind != Datum::Kind::flag) {
    throw Error("{}: {} gives {}, but must give true or false: compare with ==", script.source.place,
                quote(script.source.text), quote(value.to_text()));
  }
  return value.number != 0;
}

bool Interpreter::is_truthy(const Script& script) {
  call(script);
  const bool truth = duk_to_boolean(heap_.get(), -1) != 0;
  duk_pop(heap_.get());
  return truth;
}

Datum Interpreter::pop_datum(std::string_view what) {
  duk_context* heap = heap_.get();
  Datum value;
  if (duk_is_boolean(heap, -1) != 0) {
    value = {Datum::Kind::flag, duk_get_boolean(heap, -1) != 0 ? 1.0 : 0.0};
  } else if (duk_is_number(heap, -1) != 0 && std::isfinite(duk_get_number(heap, -1))) {
    value = {Datum::Kind::number, duk_get_number(heap, -1)};
  } else if (duk_is_undefined(heap, -1) == 0 && duk_is_function(heap, -1) == 0) {
    value.kind = duk_is_string(heap, -1) != 0 ? Datum::Kind::text : Datum::Kind::other;
    const auto encode = [](duk_context* inner, void*) {
      duk_json_encode(inner, -1);
      return 1;
    };
    if (duk_is_object(heap, -1) != 0) protect(heap, 1, encode, what);
    value.text = pop_text(heap);
    if (value.text.size() > longest_value)
      throw Error("{} is over the limit of {} bytes: bound it with a guard", what,
                  with_commas(longest_value));
    return value;
  }
  duk_pop(heap);
  return value;
}

// Leaves on the stack the object that holds the variable, and in `name` the rest of the name.
void Interpreter::push_owner(std::string_view& name) {
  duk_context* heap = heap_.get();
  duk_push_global_object(heap);
  const std::size_t dot = name.find('.');
  if (dot == std::string_view::npos) return;
  duk_get_prop_lstring(heap, -1, name.data(), dot);
  if (duk_is_object(heap, -1) == 0) {
    duk_pop(heap);
    duk_push_object(heap);
    duk_dup_top(heap);
    duk_put_prop_lstring(heap, -3, name.data(), dot);
  }
  duk_remove(heap, -2);
  name.remove_prefix(dot + 1);
}

bool Interpreter::has(const std::string& name) {
  const bool found = duk_get_global_string(heap_.get(), name.c_str()) != 0;
  duk_pop(heap_.get());
  return found;
}

Datum Interpreter::get(std::string_view name) {
  std::string_view key = name;
  push_owner(key);
  duk_get_prop_lstring(heap_.get(), -1, key.data(), key.size());
  duk_remove(heap_.get(), -2);
  return pop_datum(name);
}

void Interpreter::set(std::string_view name, const Datum& value) {
  duk_context* heap = heap_.get();
  std::string_view key = name;
  push_owner(key);
  duk_push_lstring(heap, key.data(), key.size());
  switch (value.kind) {
    case Datum::Kind::undefined:
      if (duk_get_prop_lstring(heap, -2, key.data(), key.size()) == 0 || duk_is_function(heap, -1) != 0) {
        duk_pop_3(heap);
        return;
      }
      duk_to_undefined(heap, -1);
      break;
    case Datum::Kind::flag:
      duk_push_boolean(heap, value.number != 0 ? 1 : 0);
      break;
    case Datum::Kind::number:
      duk_push_number(heap, value.number);
      break;
    case Datum::Kind::text:
      duk_push_lstring(heap, value.text.data(), value.text.size());
      break;
    case Datum::Kind::other:
      duk_peval_string(heap, ("(" + value.text + ")").c_str());
      break;
  }
  protect(
      heap, 3, [](duk_context* inner, void*) { return duk_put_prop(inner, -3) != 0 ? 0 : DUK_RET_ERROR; },
      name);
  duk_pop(heap);
}

void Interpreter::declare(std::string_view name) {
  set(name, {Datum::Kind::flag});
  set(name, {});
}

}  // namespace dart::model
