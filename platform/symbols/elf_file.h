#pragma once

#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace dart {

// A program or library on disk, read without libelf, which the probe cannot bring into the application.
// Any other kind of file, or a damaged one, has no segments, sections or symbols.
class ElfFile {
 public:
  using Segment = ElfW(Phdr);

  explicit ElfFile(const char* path) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    struct stat status = {};
    fstat(descriptor, &status);
    const void* bytes = mmap(nullptr, status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (bytes != MAP_FAILED)
      bytes_ = {static_cast<const char*>(bytes), static_cast<std::size_t>(status.st_size)};
    close(descriptor);
    const auto headers = table<ElfW(Ehdr)>(0, 1);
    if (!headers.empty() && bytes_.starts_with(ELFMAG)) header_ = headers.front();
  }
  ElfFile(const ElfFile&) = delete;
  ElfFile& operator=(const ElfFile&) = delete;
  ~ElfFile() {
    if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
  }

  [[nodiscard]] std::span<const Segment> segments() const {
    return table<Segment>(header_.e_phoff, header_.e_phnum);
  }

  [[nodiscard]] std::string_view section_named(std::string_view name) const {
    for (const Section& section : sections()) {
      if (is_named(content_of(header_.e_shstrndx), section.sh_name, name)) return content_of(section);
    }
    return {};
  }

  // Searches the full symbol table, which has hidden symbols too, and which `strip` removes.
  [[nodiscard]] std::optional<std::uintptr_t> address_of(std::string_view name) const {
    for (const Section& section : sections()) {
      if (section.sh_type != SHT_SYMTAB) continue;
      const std::string_view names = content_of(section.sh_link);
      for (const Symbol& symbol : table<Symbol>(section.sh_offset, section.sh_size / sizeof(Symbol))) {
        if (symbol.st_shndx != SHN_UNDEF && is_named(names, symbol.st_name, name)) return symbol.st_value;
      }
    }
    return std::nullopt;
  }

 private:
  using Section = ElfW(Shdr);
  using Symbol = ElfW(Sym);

  template <typename Entry>
  [[nodiscard]] std::span<const Entry> table(std::size_t offset, std::size_t entries) const {
    if (offset > bytes_.size() || entries > (bytes_.size() - offset) / sizeof(Entry)) return {};
    return {reinterpret_cast<const Entry*>(bytes_.data() + offset), entries};
  }
  [[nodiscard]] std::span<const Section> sections() const {
    return table<Section>(header_.e_shoff, header_.e_shnum);
  }
  [[nodiscard]] std::string_view content_of(const Section& section) const {
    const auto content = table<char>(section.sh_offset, section.sh_size);
    return {content.data(), content.size()};
  }
  [[nodiscard]] std::string_view content_of(std::size_t index) const {
    return index < sections().size() ? content_of(sections()[index]) : std::string_view();
  }
  static bool is_named(std::string_view names, std::size_t offset, std::string_view name) {
    const std::size_t end = offset + name.size();
    return end < names.size() && names[end] == '\0' && names.substr(offset).starts_with(name);
  }

  std::string_view bytes_;
  ElfW(Ehdr) header_ = {};
};

}  // namespace dart
