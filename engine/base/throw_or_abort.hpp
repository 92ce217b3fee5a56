#pragma once

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace gridwright {

/// Reports a programmer's mistake. In a build without exceptions it prints the message and ends the program.
template <class Exception>
[[noreturn]] void throw_or_abort(const Exception& mistake) {
#ifdef __cpp_exceptions
  throw mistake;
#else
  std::fprintf(stderr, "gridwright: %s\n", mistake.what());
  std::abort();
#endif
}

}  // namespace gridwright
