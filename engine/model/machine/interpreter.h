#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <set>
#include <string>
#include <thread>

#include "engine/model/machine/datum.h"

struct duk_hthread;

namespace dart::model {

// JavaScript from a model.
struct Source {
  std::string text;
  std::string place;  // how a message about it begins: `model.yml:12: stimuli.add.guard`

  explicit operator bool() const { return !text.empty(); }
};

// The names in a script, other than those that follow a dot. It may find too many, but never too few.
std::set<std::string> names_in(std::string_view script);

// One set of global variables, with no clock, random numbers or files. Whatever goes wrong in a script is an
// Error that names its place.
class Interpreter {
 public:
  enum class Form {
    lenient,  // statements that may make new variables; its value is the last one's
    strict,   // the same, but a variable must be declared
    local,    // strict, and what it declares is gone when it ends
  };
  struct Script {
    Source source;
    void* function = nullptr;
  };

  Interpreter();
  ~Interpreter();

  // The script lasts as long as the interpreter.
  const Script& compile(Source source, Form form);
  Datum run(const Script& script);
  // Throws unless its value is true or false, which catches `=` for `==`.
  bool test(const Script& script);
  bool is_truthy(const Script& script);

  // A name may have one dot. A function counts as undefined, and is not replaced by that.
  [[nodiscard]] bool has(const std::string& name);
  Datum get(std::string_view name);
  void set(std::string_view name, const Datum& value);
  // Makes a variable that strict scripts may assign to.
  void declare(std::string_view name);

 private:
  void call(const Script& script);
  void push_owner(std::string_view& name);
  Datum pop_datum(std::string_view what);
  void watch(const std::stop_token& stop) const;

  std::unique_ptr<duk_hthread, void (*)(duk_hthread*)> heap_;
  std::deque<Script> scripts_;
  std::atomic<const Script*> running_ = nullptr;
  std::atomic<std::uint64_t> runs_ = 0;
  std::jthread watchdog_;
};

}  // namespace dart::model
