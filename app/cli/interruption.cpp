#include "app/cli/interruption.hpp"

#include <unistd.h>

#include <atomic>
#include <cstdint>
#include <ctime>

#include "app/cli/command.hpp"

namespace gridwright::cli {
namespace {

/// `timeout` and the like signal both the process and its group, which is one request and not two.
constexpr std::int64_t kSameRequestMs = 250;
constexpr std::int64_t kNeverInterrupted = -1;

std::atomic<std::int64_t> interrupted_at_ms = kNeverInterrupted;

void on_signal(int signal) {
  if (signal != SIGINT && signal != SIGTERM) return;
  timespec time{};
  ::clock_gettime(CLOCK_MONOTONIC, &time);
  const std::int64_t now_ms = std::int64_t{time.tv_sec} * 1000 + time.tv_nsec / 1'000'000;
  std::int64_t first_ms = kNeverInterrupted;
  if (!interrupted_at_ms.compare_exchange_strong(first_ms, now_ms) && now_ms - first_ms > kSameRequestMs)
    ::_exit(static_cast<int>(ExitStatus::interrupted));
}

}  // namespace

SignalCatcher::SignalCatcher() {
  // A handler even for those that are passed over, since an agent's process would inherit SIG_IGN.
  struct sigaction action {};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < kSignals.size(); ++i) {
    ::sigaction(kSignals[i], nullptr, &earlier_[i]);
    // A shell has its background jobs ignore a Ctrl+C, which is meant for the one in front.
    if (earlier_[i].sa_handler != SIG_IGN) ::sigaction(kSignals[i], &action, nullptr);
  }
}

SignalCatcher::~SignalCatcher() {
  // After a request to stop the handlers stay, so that its echo does not kill a program that is ending cleanly.
  if (was_interrupted()) return;
  for (std::size_t i = 0; i < kSignals.size(); ++i) ::sigaction(kSignals[i], &earlier_[i], nullptr);
}

bool was_interrupted() { return interrupted_at_ms.load(std::memory_order_relaxed) != kNeverInterrupted; }

}  // namespace gridwright::cli
