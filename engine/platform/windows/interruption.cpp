#include "engine/platform/interruption.hpp"

#include <atomic>

#include "engine/platform/windows/system.hpp"

namespace gridwright {
namespace {

std::atomic<bool> is_asked_to_stop = false;
std::atomic<UINT> forced_status = 0;

BOOL WINAPI on_console_event(DWORD event) {
  if (is_asked_to_stop.exchange(true)) ::TerminateProcess(::GetCurrentProcess(), forced_status);
  // When its console closes, the program ends as soon as this returns, or after a few seconds.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) ::Sleep(INFINITE);
  return TRUE;
}

}  // namespace

// Windows keeps the list of earlier handlers itself.
struct InterruptCatcher::EarlierHandlers {};

InterruptCatcher::InterruptCatcher(int exit_status) {
  forced_status = static_cast<UINT>(exit_status);
  ::SetConsoleCtrlHandler(on_console_event, TRUE);
}

InterruptCatcher::~InterruptCatcher() {
  if (!was_interrupted()) ::SetConsoleCtrlHandler(on_console_event, FALSE);
}

bool was_interrupted() { return is_asked_to_stop.load(std::memory_order_relaxed); }

}  // namespace gridwright
