#include "platform/symbols/symboliser.h"

#include <dlfcn.h>
#include <gmock/gmock.h>

#include <sstream>

#include "platform/process/scratch_folder.h"
#include "platform/process/tool.h"
#include "platform/symbols/function_name.h"

namespace dart {
namespace {

using testing::_;
using testing::ElementsAre;
using testing::FieldsAre;

constexpr const char* source = "tests/platform/symbols/subjects/stack.cpp";

class Symboliser : public testing::Test {
 protected:
  void SetUp() override {
    std::filesystem::copy(BINARY_DIR "/stack-subject", program);
    std::istringstream(run_tool({program}).output) >> inlined_call >> hidden_call;
  }
  void shell(const std::string& commands) const {
    ASSERT_TRUE(run_tool({"sh", "-ec", commands}, scratch.path()).succeeded());
  }
  [[nodiscard]] std::vector<Frame> frames_at(std::uint64_t offset) const {
    return symbolise(std::array{CodeAddress{program, offset}}, SOURCE_DIR);
  }

  ScratchFolder scratch;
  std::filesystem::path program = scratch.path() / "shop";
  std::uint64_t inlined_call = 0;
  std::uint64_t hidden_call = 0;
};

TEST_F(Symboliser, GivesEachInlinedCallAFrame) {
  EXPECT_THAT(frames_at(inlined_call),
              ElementsAre(FieldsAre("shop::Item::operator<", "shop", source, 16, true, _),
                          FieldsAre("std::min<shop::Item>", "shop",
                                    testing::ContainsRegex("^/.*/include/c\\+\\+/"), _, false, _),
                          FieldsAre("shop::cheaper", "shop", source, 22, true, _)));
}

TEST_F(Symboliser, FindsASeparateDebugFile) {
  shell("objcopy --only-keep-debug shop shop.debug; objcopy --strip-all --add-gnu-debuglink=shop.debug shop");
  EXPECT_THAT(frames_at(hidden_call), ElementsAre(FieldsAre("shop::hidden", "shop", source, 26, true, _)));
}

TEST_F(Symboliser, FallsBackOnTheSymbolTable) {
  shell("strip --strip-debug shop");
  EXPECT_THAT(frames_at(hidden_call), ElementsAre(FieldsAre("shop::hidden", "shop", "", 0, true, _)));
}

TEST_F(Symboliser, NamesNoNearbySymbolInAStrippedModule) {
  shell("strip shop");
  EXPECT_THAT(frames_at(inlined_call), ElementsAre(FieldsAre("shop::cheaper", "shop", "", 0, true, _)));
  EXPECT_THAT(frames_at(hidden_call), ElementsAre(FieldsAre("", "shop", "", 0, true, testing::Gt(0U))));
}

TEST_F(Symboliser, AMissingModuleStillHasAFrame) {
  shell("rm shop");
  EXPECT_THAT(frames_at(hidden_call), ElementsAre(FieldsAre("", "shop", "", 0, true, testing::Gt(0U))));
}

TEST_F(Symboliser, ASanitizerRuntimeIsNotOwn) {
  shell("mv shop libasan.so.8");
  program.replace_filename("libasan.so.8");
  EXPECT_THAT(frames_at(hidden_call), ElementsAre(FieldsAre(_, _, _, _, false, _)));
}

TEST(SymboliserOfSystem, TheCLibraryIsNotOwn) {
  Dl_info function{};
  ASSERT_NE(dladdr(dlsym(RTLD_NEXT, "abort"), &function), 0);
  const std::uint64_t offset =
      static_cast<char*>(function.dli_saddr) - static_cast<char*>(function.dli_fbase);
  EXPECT_THAT(symbolise(std::array{CodeAddress{function.dli_fname, offset}}, SOURCE_DIR),
              ElementsAre(FieldsAre(testing::EndsWith("abort"), "libc.so.6", _, _, false, _)));
}

TEST(FunctionName, IsTheSameInEveryBuild) {
  EXPECT_EQ(function_name("on_click.isra.0"), "on_click");
  EXPECT_EQ(function_name("memcpy@@GLIBC_2.14"), "memcpy");
  EXPECT_EQ(function_name("_ZN8Exporter5writeEPFviE.cold"), "Exporter::write");
  EXPECT_EQ(function_name("_ZN12_GLOBAL__N_14nameB5cxx11Ev"), "(anonymous namespace)::name");
  EXPECT_EQ(function_name("_ZZ4mainENKUliE_clEi"), "main::{lambda(int)#1}::operator()");
  EXPECT_EQ(function_name("_Z5twiceIjET_S0_"), "twice<unsigned int>");
}

}  // namespace
}  // namespace dart
