#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "engine/documents/catalogue.h"
#include "engine/gui/gui_model.h"

// The elements of gui.xml. An event is written against the one that leads to it, so that a new button adds
// its own line and alters no other.
namespace dart {

// Gives the document that a component's records go into.
using WriterFor = std::function<XmlWriter&(const std::string& component)>;

void write_gui_records(const GuiModel& gui, const Catalogue& catalogue, const WriterFor& writer_for);

// Takes the records of any number of documents, in any order.
class GuiReader {
 public:
  // False if the element is no part of a GUI model.
  bool read(const XmlElement& element);
  GuiModel finish();

  Catalogue catalogue;

 private:
  struct Draft {
    std::string place;
    Event after;
    bool in_menu = false;
    bool ends = false;
    std::vector<Event> gains;
    std::set<Event> losses;
    enum { waiting, resolving, resolved } progress = waiting;
  };

  void read_event(const XmlElement& element);
  void resolve(Event event, int depth);

  GuiModel gui_;
  std::map<Event, Draft> drafts_;
  std::map<std::string, std::vector<Event>> initial_;
};

}  // namespace dart
