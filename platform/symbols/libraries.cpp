#include "platform/symbols/libraries.h"

#include <fcntl.h>
#include <gelf.h>

#include <algorithm>
#include <memory>

#include "engine/support/text.h"
#include "platform/process/descriptor.h"
#include "platform/process/tool.h"

namespace dart {

std::vector<std::filesystem::path> linked_libraries(const std::filesystem::path& program) {
  std::vector<std::filesystem::path> libraries;
  const std::string listing = run_tool({"ldd", absolute(program)}).output;
  // Each line is "name => path (address)", or "path (address)" for a library that was linked by its path.
  for (const std::string_view line : split(listing, '\n')) {
    const std::size_t arrow = line.find(" => ");
    const std::size_t start = arrow == std::string_view::npos ? 1 : arrow + 4;
    const std::size_t end = line.rfind(" (0x");
    if (end == std::string_view::npos || end < start ||
        line.substr(start, end - start).find('/') == std::string_view::npos)
      continue;
    libraries.push_back(absolute(std::filesystem::path(line.substr(start, end - start))).lexically_normal());
  }
  return libraries;
}

bool imports_any(const std::filesystem::path& module, std::span<const std::string_view> prefixes) {
  elf_version(EV_CURRENT);
  const Descriptor file(open(module.c_str(), O_RDONLY | O_CLOEXEC));
  const std::unique_ptr<Elf, decltype(&elf_end)> elf(elf_begin(file.get(), ELF_C_READ_MMAP, nullptr),
                                                     elf_end);
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf.get(), section)) != nullptr;) {
    GElf_Shdr header;
    if (gelf_getshdr(section, &header) == nullptr || header.sh_type != SHT_DYNSYM) continue;
    GElf_Sym symbol;
    for (int index = 0; gelf_getsym(elf_getdata(section, nullptr), index, &symbol) != nullptr; ++index) {
      const char* name =
          symbol.st_shndx == SHN_UNDEF ? elf_strptr(elf.get(), header.sh_link, symbol.st_name) : nullptr;
      const auto starts_it = [&](std::string_view prefix) {
        return std::string_view(name).starts_with(prefix);
      };
      if (name != nullptr && std::ranges::any_of(prefixes, starts_it)) return true;
    }
  }
  return false;
}

}  // namespace dart
