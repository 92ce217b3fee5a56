#include "app/cli/agent_process.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "engine/platform/interruption.hpp"

namespace gridwright::cli {
namespace {

constexpr std::size_t kMostErrorBytes = std::size_t{1} << 20U;
constexpr std::chrono::seconds kTimeToFinish{1};

}  // namespace

AgentProcess::AgentProcess(const std::string& command)
    : process_(ChildProcess::start(command, [this](std::string_view text) { relay_errors(text); })) {}

Result<std::string> AgentProcess::ask(const std::string& line, double seconds) {
  if (!process_) return Error{"", "", "it cannot be started: " + process_.error().message};
  const auto deadline =
      Clock::now() + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
  unsent_ = line + '\n';
  while (true) {
    const bool has_answered = received_.has_line();
    if (has_answered && unsent_.empty()) {
      Result<std::string> answer = received_.take();
      if (answer) return answer;
      return Error{"", "", "it printed a line " + answer.error().message};
    }
    if (!has_answered && !process().is_output_open())
      return Error{"", "", "it exited, or closed its output, with no answer"};
    if (!exchange(deadline)) {
      return Error{
          "", "",
          fmt::format("it {} within {} s", has_answered ? "did not read its input" : "gave no answer", seconds)};
    }
  }
}

void AgentProcess::finish(const std::string& line) {
  if (!process_) return;
  const auto deadline = Clock::now() + kTimeToFinish;
  unsent_ = line + '\n';
  while (process().is_output_open() && received_.waiting_bytes() < kLongestAgentLine && exchange(deadline)) {
    if (unsent_.empty()) process().close_input();
  }
}

bool AgentProcess::exchange(Clock::time_point deadline) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
  if (left <= 0 || was_interrupted()) return false;
  // An agent may stop reading, and what it has printed still counts.
  if (!process().is_input_open() && !unsent_.empty()) {
    unsent_.clear();
    return true;
  }
  const bool wants_output = process().is_output_open() && received_.waiting_bytes() < kLongestAgentLine;
  const auto wait_ms = static_cast<int>(std::min<std::int64_t>(left, kInterruptCheckMs));
  received_.add(process().exchange(unsent_, wants_output, wait_ms));
  if (wants_output && !process().is_output_open()) received_.finish();
  return true;
}

void AgentProcess::relay_errors(std::string_view text) {
  if (errors_relayed_ >= kMostErrorBytes) return;
  std::fwrite(text.data(), 1, text.size(), stderr);
  errors_relayed_ += text.size();
  if (errors_relayed_ >= kMostErrorBytes)
    std::fputs("\nwarning: the rest of the agent's standard error in this episode is dropped\n", stderr);
}

}  // namespace gridwright::cli
