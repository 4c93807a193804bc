#pragma once

#include <format>

// Every translation unit that calls std::format compiles all of its formatters, which takes seconds.
// libstdc++ 16 avoids that for C++20 only. This does the same for C++23, as a part of the precompiled header.
#if _GLIBCXX_RELEASE == 16
extern template std::__format::_Sink_iter<char> std::__format::__do_vformat_to<char, 1>(
    std::__format::_Sink_iter<char>, std::string_view, std::format_context&);
#endif
