// Paths, patterns, event ids, and the text that they are made from.
#include <gmock/gmock.h>

#include "engine/gui/identity.h"
#include "engine/gui/path.h"
#include "engine/support/error.h"
#include "engine/support/hash.h"
#include "engine/support/text.h"
#include "tests/engine/fake/dice.h"

namespace dart {
namespace {

using testing::ElementsAre;

TEST(Path, KeepsAnyTextInOneSegment) {
  Dice dice(2);
  for (int round = 0; round < 1000; ++round) {
    const std::string parent = dice.path();
    const std::string segment = escape_segment(dice.text());
    const std::string path = parent + '/' + segment;
    ASSERT_EQ(parent_of(path), parent);
    ASSERT_EQ(last_segment(path), segment);
    ASSERT_EQ(window_of(path), window_of(parent));
    ASSERT_TRUE(is_within(path, parent));
    ASSERT_TRUE(matches(path, path)) << path;
    ASSERT_TRUE(matches("*/" + segment, path)) << path;
    ASSERT_FALSE(matches(path, path + 'x')) << path;
  }
}

TEST(Path, IsNotWithinASiblingThatBeginsAlike) { EXPECT_FALSE(is_within("Main/Save As", "Main/Save")); }

TEST(Pattern, MatchesWholePathsWithStarsForAnyText) {
  EXPECT_TRUE(matches("*/Help/*", "Main/Help/More/About"));
  EXPECT_TRUE(matches("*a*ab", "aaab"));
  EXPECT_TRUE(matches("Main/Save As...", "Main/Save As"));
  EXPECT_FALSE(matches("Help", "Main/Help"));
  EXPECT_FALSE(matches("Main/\\*", "Main/Help"));
  EXPECT_FALSE(matches("", "Main"));
}

TEST(Event, IsReadBackFromItsId) {
  Dice dice(3);
  for (int round = 0; round < 1000; ++round) {
    const std::string path = dice.path();
    const std::string argument = dice.text();
    const Event event = Event::parse(Event(Verb::type, path, argument).id());
    ASSERT_EQ(event.widget(), path);
    ASSERT_EQ(event.argument(), argument);
    ASSERT_EQ(event.id().find('\n'), std::string::npos);
  }
}

TEST(Event, RejectsWhatIsNotOne) {
  for (const char* text : {"", "click", "click ", "poke Main/OK", "type Main/Name \"open",
                           "type Main/Name \"", R"(type Main/Name "open\")", R"(type  "no widget")"}) {
    EXPECT_THROW(Event::parse(text), Error) << text;
  }
}

TEST(Event, HasTheSameHashInEveryRelease) {
  EXPECT_EQ(hexadecimal(Event(Verb::click, "Main/OK").hash(), 16), "679b7bfb76d4e97f");
}

TEST(Text, IsMadePrintable) {
  EXPECT_EQ(printable("é\n\t\x1b[0m\xff\r"), "é\n\t\\x1b[0m\\xff\\x0d");
  EXPECT_EQ(first_bytes("a世", 3), "a");
}

class Identity : public testing::Test {
 protected:
  struct Item {
    int depth;
    Role role;
    std::string_view label;
    std::string_view name;
    std::uint32_t window = 0;
    bool shown = true;
  };
  const Item main{0, Role::window, "Untitled", "", 1};

  std::vector<std::string> paths_of(std::initializer_list<Item> items,
                                    std::string_view cause = "start application") {
    Listing listing;
    for (const Item& item : items) {
      listing.items.push_back({item.role, static_cast<std::uint16_t>(item.depth), item.shown, false,
                               item.name, item.window, static_cast<std::uint32_t>(listing.properties.size()),
                               1});
      listing.properties.emplace_back(Property::label, item.label);
    }
    scene = identify(listing, scene, Event::parse(cause), {normaliser, renames});
    std::vector<std::string> paths;
    for (const auto& widget : scene.state) paths.push_back(widget->path);
    return paths;
  }

  Normaliser normaliser{{}, {{R"(\d+ files)", "N files"}}};
  Renames renames;
  Scene scene;
};

TEST_F(Identity, GoesByNameThenLabelThenRole) {
  EXPECT_THAT(paths_of({main,
                        {1, Role::button, "Save", "save"},
                        {1, Role::button, "Open..."},
                        {1, Role::field},
                        {1, Role::field}}),
              ElementsAre("Main", "Main/Open", "Main/field", "Main/field#2", "Main/save"));
  EXPECT_EQ(labelled_path(scene.state, "Main/save"), "Main/Save");
}

TEST_F(Identity, DoesNotDependOnLayoutOrOnHiddenSiblings) {
  EXPECT_THAT(paths_of({main,
                        {1, Role::panel},
                        {2, Role::button, "OK"},
                        {.depth = 1, .role = Role::field, .shown = false},
                        {1, Role::field}}),
              ElementsAre("Main", "Main/OK", "Main/field#2"));
}

TEST_F(Identity, GivesEveryWidgetAPathOfItsOwn) {
  EXPECT_THAT(paths_of({main,
                        {1, Role::button, "A#2"},
                        {1, Role::button, "A"},
                        {1, Role::button, "A"},
                        {1, Role::button, "A/B"}}),
              ElementsAre("Main", "Main/A", "Main/A#2", "Main/A#3", "Main/A\\/B"));
}

TEST_F(Identity, KnowsAWindowByItsOpenerAndNeverByItsTitle) {
  paths_of({main});
  EXPECT_THAT(paths_of({main, {0, Role::dialog, "Step 1", "", 2}}, "menu Main/File/Export"),
              ElementsAre("Export", "Main"));
  EXPECT_THAT(paths_of({main, {0, Role::dialog, "Step 2", "", 2}}, "click Export/Next"),
              ElementsAre("Export", "Main"));
}

TEST_F(Identity, ComesAfterReplacements) {
  EXPECT_THAT(paths_of({main, {1, Role::button, "Delete 12 files"}}),
              ElementsAre("Main", "Main/Delete N files"));
}

TEST_F(Identity, KeepsTheRecordedPathOfARenamedWidget) {
  renames = {{"Main/Document", "Main/File"}};
  EXPECT_THAT(
      paths_of({main, {1, Role::menu, "Document"}, {2, Role::menu_item, "New"}, {1, Role::menu, "File"}}),
      ElementsAre("Main", "Main/File", "Main/File (new)", "Main/File/New"));
  EXPECT_EQ(current_path("Main/File/New", renames), "Main/Document/New");
}

std::string normalised(std::string_view text, std::string_view version) {
  return Normaliser({{"/home/ada", "$HOME"}}, {}).value(text, std::span(&version, 1));
}

TEST(Normaliser, TakesOutThisMachine) {
  EXPECT_EQ(normalised("/home/ada/a, /home/ada/b", ""), "$HOME/a, $HOME/b");
}

TEST(Normaliser, LetsTheVersionChangeButNothingBesideIt) {
  const std::string recorded = normalised("Notepad 1.4.2.", "1.4.2");
  EXPECT_TRUE(is_same_value(recorded, normalised("Notepad 2.10.0.", "2.10.0")));
  EXPECT_FALSE(is_same_value(recorded, normalised("Wordpad 2.10.0.", "2.10.0")));
  EXPECT_FALSE(is_same_value(recorded, normalised("Notepad 0.9.", "2.10.0")));
}

TEST(Normaliser, AllowsForANumberThatIsTheVersionByChance) {
  EXPECT_TRUE(is_same_value(normalised("Zoom 1.5", "1.5"), normalised("Zoom 1.5", "1.6")));
  EXPECT_EQ(normalised("11.5 1.55 1.5.2 0.1.5", "1.5"), "11.5 1.55 1.5.2 0.1.5");
}

TEST(Normaliser, ShortensLongTextAndStillSeesItsEnd) {
  const std::string body(5000, 'x');
  const std::string recorded = normalised("1.4 " + body + "a", "1.4");
  EXPECT_LT(recorded.size(), 600);
  EXPECT_TRUE(is_same_value(recorded, normalised("10.4.1 " + body + "a", "10.4.1")));
  EXPECT_FALSE(is_same_value(recorded, normalised("1.4 " + body + "b", "1.4")));
}

TEST(ReleaseMetadataTest, IsIgnoredInAboutWindowsOnly) {
  const std::string recorded = "Notepad (git 3fa2c1e), built Jan  5 2027 18:00:02";
  const std::string actual = "Notepad (git abcdeff-dirty), built Feb 16 2027 09:10:11";
  EXPECT_TRUE(is_same_value(recorded, actual, true));
  EXPECT_FALSE(is_same_value(recorded, actual, false));
  EXPECT_FALSE(is_same_value(recorded, "Notepad (git %1), built Jan  5 2027 18:00:02", true));
  EXPECT_FALSE(is_same_value(recorded, "Notepad (git ), built Jan  5 2027 18:00:02", true));
}

TEST(ReleaseMetadataTest, CopyrightYearIsIgnoredInShortAndLongText) {
  for (const std::string& body : {std::string(), std::string(700, 'x')}) {
    const auto normalise_notice = [&](const std::string& end) {
      return normalised(body + "\nCopyright 2020" + end, "1.0");
    };
    EXPECT_TRUE(is_same_value(normalise_notice(""), normalise_notice("-2028")));
    EXPECT_FALSE(is_same_value(normalise_notice("\nTotal 1"), normalise_notice("\nTotal 2")));
  }
}

TEST(ReleaseMetadataTest, VersionMayCoincideWithThatOfXml) {
  for (const std::string& body : {std::string(), std::string(700, 'x')}) {
    const std::string start = R"(<?xml version="1.0"?>)" + body;
    EXPECT_TRUE(is_same_value(normalised(start, "1.0"), normalised(start, "1.1")));
    EXPECT_TRUE(
        is_same_value(normalised(start + "<by>1.0</by>", "1.0"), normalised(start + "<by>1.1</by>", "1.1")));
    EXPECT_FALSE(is_same_value(normalised(start + "a", "1.0"), normalised(start + "b", "1.1")));
  }
}

}  // namespace
}  // namespace dart
