#pragma once

#include <atspi/atspi-constants.h>

#include <cstdint>
#include <list>
#include <optional>
#include <string>

#include "platform/probe/adapter.h"
#include "platform/probe/adapters/at_spi/bus.h"
#include "platform/probe/adapters/at_spi/screen.h"

namespace dart::probe::atspi {

// An accessible object, with what was worth asking about it.
struct Node {
  [[nodiscard]] bool is(AtspiStateType state) const { return ((states >> state) & 1) != 0; }

  std::string object;
  const Node* parent = nullptr;
  AtspiRole kind = ATSPI_ROLE_INVALID;
  std::uint64_t states = 0;
  std::optional<Role> role;  // none for what is not listed
  bool shown = false;
  bool in_document = false;
  const Node* menu = nullptr;  // the menu or combo box that it is in

  std::string id;
  std::string name;
  Box box;  // on the screen; known for windows, and where geometry is wanted
  std::vector<std::pair<Property, std::string>> properties;
  std::list<Node> children;
  std::list<std::string> cells;  // of a table's row
};

// Fills in the application's windows below `root`, all the objects of one depth at a time.
void fetch_tree(Bus& bus, Node& root, const protocol::ListOptions& options);

// Queues the question.
void fetch_box(Bus& bus, const std::string& object, Box& box);

// roles.cpp. The parent's is known.
std::optional<Role> role_of(const Node& node);
bool is_popup_kind(AtspiRole kind);

}  // namespace dart::probe::atspi
