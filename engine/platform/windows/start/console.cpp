#include <fcntl.h>
#include <io.h>

#include <cstdio>

#include "engine/platform/windows/system.hpp"

namespace gridwright {
namespace {

/// Makes the standard streams carry bytes unchanged, and a console show them as UTF-8.
class ConsoleSetup {
 public:
  ConsoleSetup() {
    // A program with a window has no console unless it asks for its parent's, as --help needs.
    if (::GetStdHandle(STD_ERROR_HANDLE) == nullptr && ::AttachConsole(ATTACH_PARENT_PROCESS) != 0) {
      for (std::FILE* stream : {stdout, stderr}) {
        if (::_fileno(stream) < 0) std::freopen("CONOUT$", "w", stream);
      }
    }
    for (std::FILE* stream : {stdin, stdout, stderr}) {
      if (::_fileno(stream) < 0) std::freopen("NUL", "r+", stream);
      ::_setmode(::_fileno(stream), _O_BINARY);
    }
    for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
      if (DWORD mode = 0; ::GetConsoleMode(::GetStdHandle(stream), &mode) != 0)
        ::SetConsoleMode(::GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    code_page_ = ::GetConsoleOutputCP();
    ::SetConsoleOutputCP(CP_UTF8);
    // An empty card reader is an error to report, and no reason for the system to ask for a disk.
    ::SetErrorMode(SEM_FAILCRITICALERRORS);
  }
  ConsoleSetup(const ConsoleSetup&) = delete;
  ConsoleSetup& operator=(const ConsoleSetup&) = delete;
  ~ConsoleSetup() {
    std::fflush(nullptr);
    ::SetConsoleOutputCP(code_page_);
  }

 private:
  UINT code_page_ = 0;
};

const ConsoleSetup kConsoleSetup;

}  // namespace
}  // namespace gridwright
