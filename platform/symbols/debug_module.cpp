#include "platform/symbols/debug_module.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <fcntl.h>
#include <unistd.h>

#include <boost/crc.hpp>
#include <cstring>

#include "engine/support/files.h"
#include "platform/symbols/function_name.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

bool has_checksum(const fs::path& file, std::uint32_t expected) {
  if (access(file.c_str(), R_OK) != 0) return false;
  const std::string content = read_file(file);
  boost::crc_32_type checksum;
  checksum.process_bytes(content.data(), content.size());
  return checksum.checksum() == expected;
}

// libdw's standard search would go on to ask debuginfod servers.
int find_local_debug_file(Dwfl_Module* module, void** user_data, const char* name, Dwarf_Addr base,
                          const char* file, const char* link, GElf_Word checksum, char** found) {
  const int by_id = dwfl_build_id_find_debuginfo(module, user_data, name, base, file, link, checksum, found);
  if (by_id >= 0 || file == nullptr || link == nullptr || checksum == 0) return by_id;
  const fs::path folder = fs::path(file).parent_path();
  for (const fs::path& place : {folder, folder / ".debug", "/usr/lib/debug" / folder.relative_path()}) {
    const fs::path candidate = place / link;
    if (!has_checksum(candidate, checksum)) continue;
    *found = strdup(candidate.c_str());
    return open(candidate.c_str(), O_RDONLY | O_CLOEXEC);
  }
  return -1;
}

constexpr Dwfl_Callbacks callbacks{.find_debuginfo = find_local_debug_file,
                                   .section_address = dwfl_offline_section_address};

// libdw offers the nearest symbol when none contains the address, which in a stripped library is a wrong
// name.
std::string symbol_containing(Dwfl_Module* module, Dwarf_Addr address) {
  GElf_Off offset = 0;
  GElf_Sym symbol{};
  const char* name = dwfl_module_addrinfo(module, address, &offset, &symbol, nullptr, nullptr, nullptr);
  return name != nullptr && offset < symbol.st_size ? name : "";
}

// Asks each unit, since clang writes no index of addresses.
Dwarf_Die* unit_containing(Dwfl_Module* module, Dwarf_Addr address, Dwarf_Addr& bias) {
  Dwarf_Die* unit = nullptr;
  do {
    unit = dwfl_module_nextcu(module, unit, &bias);
  } while (unit != nullptr && dwarf_haspc(unit, address - bias) <= 0);
  return unit;
}

// Innermost first. It also searches functions that do not hold the address: they enclose their lambdas.
void collect_functions(Dwarf_Die& parent, Dwarf_Addr address, std::vector<Dwarf_Die>& functions) {
  Dwarf_Die child;
  for (int end = dwarf_child(&parent, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
    collect_functions(child, address, functions);
    const int tag = dwarf_tag(&child);
    if ((tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) && dwarf_haspc(&child, address) > 0) {
      functions.push_back(child);
    }
    if (!functions.empty()) return;
  }
}

std::string text_of(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute;
  const char* text = dwarf_formstring(dwarf_attr_integrate(&entry, name, &attribute));
  return text != nullptr ? text : "";
}

Dwarf_Word number_of(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  dwarf_formudata(dwarf_attr(&entry, name, &attribute), &number);
  return number;
}

std::string name_of(Dwarf_Die& function) {
  const std::string linkage_name = text_of(function, DW_AT_linkage_name);
  return linkage_name.starts_with("_Z") ? function_name(linkage_name) : text_of(function, DW_AT_name);
}

fs::path source_path(Dwarf_Die& unit, const char* name) {
  return name != nullptr ? (fs::path(text_of(unit, DW_AT_comp_dir)) / name).lexically_normal() : fs::path();
}

SourcePosition statement_at(Dwarf_Die& unit, Dwarf_Addr address) {
  SourcePosition position;
  if (Dwarf_Line* line = dwarf_getsrc_die(&unit, address)) {
    position.file = source_path(unit, dwarf_linesrc(line, nullptr, nullptr));
    dwarf_lineno(line, &position.line);
  }
  return position;
}

SourcePosition call_site(Dwarf_Die& unit, Dwarf_Die& inlined) {
  Dwarf_Files* files = nullptr;
  dwarf_getsrcfiles(&unit, &files, nullptr);
  const char* file = dwarf_filesrc(files, number_of(inlined, DW_AT_call_file), nullptr, nullptr);
  return {.file = source_path(unit, file), .line = static_cast<int>(number_of(inlined, DW_AT_call_line))};
}

}  // namespace

DebugModule::DebugModule(const fs::path& file) : session_(dwfl_begin(&callbacks), dwfl_end) {
  const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  module_ = dwfl_report_elf(session_.get(), file.c_str(), file.c_str(), descriptor, 0, true);
  if (module_ == nullptr) close(descriptor);
  dwfl_report_end(session_.get(), nullptr, nullptr);
}

std::vector<SourcePosition> DebugModule::positions_at(std::uint64_t address) const {
  std::vector<SourcePosition> positions(1);
  if (module_ == nullptr) return positions;
  Dwarf_Addr bias = 0;
  if (Dwarf_Die* unit = unit_containing(module_, address, bias)) {
    positions.back() = statement_at(*unit, address - bias);
    std::vector<Dwarf_Die> functions;
    collect_functions(*unit, address - bias, functions);
    for (Dwarf_Die& function : functions) {
      positions.back().function = name_of(function);
      if (dwarf_tag(&function) == DW_TAG_subprogram) break;
      positions.push_back(call_site(*unit, function));
    }
  }
  // Only the symbol gives the class and namespace of a C++ function that has internal linkage.
  const std::string symbol = symbol_containing(module_, address);
  std::string& outermost = positions.back().function;
  if (outermost.empty() || symbol.starts_with("_Z")) outermost = function_name(symbol);
  return positions;
}

// Linkers give only programs a DT_DEBUG entry. An interpreter proves nothing: the C library names one.
bool DebugModule::is_program() const {
  Dwarf_Addr bias = 0;
  Elf* elf = dwfl_module_getelf(module_, &bias);
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
    GElf_Shdr header;
    if (gelf_getshdr(section, &header) == nullptr || header.sh_type != SHT_DYNAMIC) continue;
    GElf_Dyn entry;
    for (int index = 0; gelf_getdyn(elf_getdata(section, nullptr), index, &entry) != nullptr; ++index) {
      if (entry.d_tag == DT_DEBUG) return true;
    }
  }
  return false;
}

}  // namespace dart
