#include "engine/oracle/difference.h"

#include <format>

#include "engine/gui/change.h"
#include "engine/support/names.h"
#include "engine/support/text.h"

namespace dart {
namespace {

std::string describe_change(const Difference& difference) {
  const auto property = named<Property>(difference.property);
  if (property && is_flag(*property)) {
    return std::format("{} is {}{}, expected {}{}", difference.widget,
                       difference.actual.empty() ? "not " : "", difference.property,
                       difference.expected.empty() ? "not " : "", difference.property);
  }
  return std::format("{}: {} is {}, expected {}", difference.widget, difference.property,
                     quote(difference.actual), quote(difference.expected));
}

std::string describe_effect(std::string_view kind, std::string_view text, bool happened) {
  switch (named<Effect::Kind>(kind).value_or(Effect::Kind::critical)) {
    case Effect::Kind::exit:
      return std::format("the application {} with status {}", happened ? "exited" : "no longer exits", text);
    case Effect::Kind::wrote:
      return std::format("the application {} {}", happened ? "wrote" : "no longer writes", text);
    case Effect::Kind::removed:
      return std::format("the application {} {}", happened ? "removed" : "no longer removes", text);
    case Effect::Kind::started:
      return std::format("the application {} {}", happened ? "started" : "no longer starts", text);
    case Effect::Kind::saved:
      return std::format("the application {} {}", happened ? "saved" : "no longer saves", quote(text));
    case Effect::Kind::warning:
      return std::format("new warning: {}", text);
    case Effect::Kind::slow:
      return std::format("the step is now slow: {}", text);
    case Effect::Kind::critical:
      break;
  }
  return std::format("new critical: {}", text);
}

}  // namespace

std::string describe(const Difference& difference) {
  switch (difference.kind) {
    case Difference::Kind::added:
      return std::format("{} is there, but was not expected ({})", difference.widget, difference.actual);
    case Difference::Kind::removed:
      return std::format("{} is missing ({})", difference.widget, difference.expected);
    case Difference::Kind::renamed:
      return std::format("{} was renamed to {}", difference.expected, difference.actual);
    case Difference::Kind::moved:
      return std::format("{} was moved to {}", difference.expected, difference.actual);
    case Difference::Kind::unexpected:
      return describe_effect(difference.property, difference.actual, true);
    case Difference::Kind::missing:
      return describe_effect(difference.property, difference.expected, false);
    case Difference::Kind::changed:
      break;
  }
  return describe_change(difference);
}

}  // namespace dart
