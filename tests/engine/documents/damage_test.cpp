// What happens to a baseline in a repository, and on a disk.
#include "engine/documents/baseline_folder.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/text.h"
#include "tests/engine/fake/bench.h"
#include "tests/non_empty.h"
#include "tests/temporary_folder.h"

namespace dart {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;

class StoredBaseline : public Bench {
 protected:
  void SetUp() override { record(); }

  [[nodiscard]] std::string error() const {
    try {
      static_cast<void>(baseline());
    } catch (const Error& error) {
      return error.what();
    }
    return "";
  }

  const TemporaryFolder folder;
};

TEST_F(StoredBaseline, WorksWithWindowsLineEnds) {
  const std::string digest = digest_of(documents);
  for (auto& [name, content] : non_empty(documents)) replace_all(content, "\n", "\r\n");
  EXPECT_EQ(digest_of(documents), digest);
  EXPECT_THAT(findings_of(run()), IsEmpty());
}

TEST_F(StoredBaseline, SaysWhereAMergeConflictIs) {
  replace_all(documents.at("gui/Main.xml"), "<component", "<<<<<<< HEAD\n=======\n>>>>>>> other\n<component");
  EXPECT_THAT(error(), AllOf(HasSubstr("baseline/gui/Main.xml:3: this is a merge conflict"),
                             HasSubstr("either side")));
}

TEST_F(StoredBaseline, NamesAnyFileThatIsCutShort) {
  for (auto& [name, content] : non_empty(documents)) {
    const std::string whole = content;
    for (std::size_t size = 0; size + 1 < whole.size(); size += 1 + whole.size() / 12) {
      content = whole.substr(0, size);
      EXPECT_THAT(error(), AllOf(HasSubstr(name), HasSubstr("cut short"))) << size;
    }
    content = whole;
  }
}

TEST_F(StoredBaseline, AsksForAnUpgradeIfItsFormatIsNewer) {
  replace_all(documents.at("suite.xml"), R"(dart-ci-format="1")", R"(dart-ci-format="99")");
  EXPECT_THAT(error(), AllOf(HasSubstr("suite.xml"), HasSubstr("format 99"), HasSubstr("Upgrade")));
}

TEST_F(StoredBaseline, IsRefusedWithoutAnyOneOfItsFiles) {
  const Documents whole = documents;
  for (const auto& [name, content] : non_empty(whole)) {
    documents = whole;
    documents.erase(name);
    EXPECT_THAT(error(), HasSubstr("Restore the file")) << "without " << name;
  }
}

TEST_F(StoredBaseline, IsRefusedWithoutAllTheFilesOfItsComponents) {
  std::erase_if(documents, [](const auto& entry) { return entry.first.find('/') != std::string::npos; });
  EXPECT_THAT(error(), HasSubstr("Restore the file"));
}

TEST_F(StoredBaseline, NamesAWordThatItDoesNotKnow) {
  replace_all(documents.at("gui/About.xml"), R"(role="button")", R"(role="knob")");
  EXPECT_THAT(error(), AllOf(HasSubstr("gui/About.xml:"), HasSubstr("knob")));
}

TEST_F(StoredBaseline, IsReplacedWholeAndLeavesTheUsersFiles) {
  store_documents(folder / "baseline", documents, TemporaryFolder().path());
  write_file(folder / "baseline/README", "mine");
  gui.remove("Main/Help");
  record();
  store_documents(folder / "baseline", documents, TemporaryFolder().path());
  EXPECT_EQ(load_documents(folder / "baseline"), documents);
  EXPECT_EQ(read_file(folder / "baseline/README"), "mine");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST_F(StoredBaseline, DoesNotReplaceSomeoneElsesFile) {
  write_file(folder / "suite.xml", "<mine/>");
  EXPECT_THROW(store_documents(folder.path(), documents, TemporaryFolder().path()), Error);
  EXPECT_EQ(read_file(folder / "suite.xml"), "<mine/>");
}

}  // namespace
}  // namespace dart
