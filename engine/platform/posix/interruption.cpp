#include "engine/platform/interruption.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>

namespace gridwright {
namespace {

/// `timeout` and the like signal both the process and its group, which is one request and not two.
constexpr std::int64_t kSameRequestMs = 250;
constexpr std::int64_t kNeverInterrupted = -1;
constexpr std::array kSignals{SIGINT, SIGTERM, SIGPIPE, SIGXFSZ};

std::atomic<std::int64_t> interrupted_at_ms = kNeverInterrupted;
std::atomic<int> status_when_forced = 0;

void on_signal(int signal) {
  if (signal != SIGINT && signal != SIGTERM) return;
  timespec time{};
  ::clock_gettime(CLOCK_MONOTONIC, &time);
  const std::int64_t now_ms = std::int64_t{time.tv_sec} * 1000 + time.tv_nsec / 1'000'000;
  std::int64_t first_ms = kNeverInterrupted;
  if (!interrupted_at_ms.compare_exchange_strong(first_ms, now_ms) && now_ms - first_ms > kSameRequestMs)
    ::_exit(status_when_forced);
}

}  // namespace

struct InterruptCatcher::EarlierHandlers {
  std::array<struct sigaction, kSignals.size()> actions{};
};

InterruptCatcher::InterruptCatcher(int exit_status) : earlier_(std::make_unique<EarlierHandlers>()) {
  status_when_forced = exit_status;
  // A handler even for those that are passed over, since an agent's process would inherit SIG_IGN.
  struct sigaction action {};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < kSignals.size(); ++i) {
    ::sigaction(kSignals[i], nullptr, &earlier_->actions[i]);
    // A shell has its background jobs ignore a Ctrl+C, which is meant for the one in front.
    if (earlier_->actions[i].sa_handler != SIG_IGN) ::sigaction(kSignals[i], &action, nullptr);
  }
}

InterruptCatcher::~InterruptCatcher() {
  // After a request to stop the handlers stay, so that its echo does not kill a program that is ending cleanly.
  if (was_interrupted()) return;
  for (std::size_t i = 0; i < kSignals.size(); ++i) ::sigaction(kSignals[i], &earlier_->actions[i], nullptr);
}

bool was_interrupted() { return interrupted_at_ms.load(std::memory_order_relaxed) != kNeverInterrupted; }

}  // namespace gridwright
