#pragma once

#include <set>
#include <string>
#include <vector>

#include "engine/documents/xml_reader.h"
#include "engine/documents/xml_writer.h"
#include "engine/suite/suite.h"

// Each widget is written once, as it first appears, and a change says only how its widgets differ from that.
// So opening a dialog is one line, and a new label or button alters one line however many tests see it.
namespace dart {

class Catalogue {
 public:
  Catalogue() = default;
  explicit Catalogue(const Suite& suite);

  [[nodiscard]] const State& widgets() const { return widgets_; }

  void write_widget(const Widget& widget, XmlWriter& xml) const;
  void read_widget(const XmlElement& element);
  // After the last `read_widget`.
  void finish_reading();

  // The same for any two changes that are written alike.
  [[nodiscard]] std::string id_of(const Change& change) const;
  void write_change(const Change& change, std::string_view id, XmlWriter& xml) const;
  [[nodiscard]] ChangePtr read_change(const XmlElement& element) const;

 private:
  struct Line {
    const char* element;
    std::string_view subject;  // a path, or an effect's text
    std::string_view role;
    Properties properties;
  };

  [[nodiscard]] std::vector<Line> lines_of(const Change& change) const;
  // The widgets that usually appear with it.
  [[nodiscard]] std::vector<WidgetPtr> companions_of(std::string_view path) const;

  State widgets_;
  std::set<std::string, std::less<>> optional_;  // those that were not there when their parent first appeared
  std::vector<WidgetPtr> read_;
};

}  // namespace dart
