#include "app/cli/agent_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <sstream>
#include <system_error>
#include <vector>

#include "app/cli/interruption.hpp"
#include "engine/base/text.hpp"
#include "engine/platform/files.hpp"

namespace gridwright::cli {
namespace {

constexpr std::size_t kMostErrorBytes = std::size_t{1} << 20U;
constexpr std::chrono::seconds kTimeToFinish{1};

struct Pipe {
  Descriptor read_end;
  Descriptor write_end;

  bool open() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) return false;
    read_end = Descriptor(ends[0]);
    write_end = Descriptor(ends[1]);
    return true;
  }
};

struct Pipes {
  Pipe input;
  Pipe output;
  Pipe errors;
  Pipe lifeline;
};

std::vector<pid_t> own_children() {
  std::vector<pid_t> children;
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc", error), end; !error && entry != end; entry.increment(error)) {
    const pid_t id = std::atoi(entry->path().filename().c_str());
    if (id <= 0) continue;
    const Result<std::string> status = read_file(entry->path() / "stat");
    if (!status) continue;
    // "ID (NAME) STATE PARENT ...", where the name may hold anything.
    std::istringstream fields(status->substr(status->rfind(')') + 1));
    char state = 0;
    pid_t parent = 0;
    if (fields >> state >> parent && parent == ::getpid()) children.push_back(id);
  }
  return children;
}

[[noreturn]] void become_agent(const std::string& command, const Pipes& pipes) {
  ::setpgid(0, 0);
  ::dup2(pipes.input.read_end.number(), STDIN_FILENO);
  ::dup2(pipes.output.write_end.number(), STDOUT_FILENO);
  ::dup2(pipes.errors.write_end.number(), STDERR_FILENO);
  ::execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
  ::_exit(127);
}

/// The keeper stands between this program and the agent. It inherits whatever the agent's processes abandon, and kills
/// them all when the lifeline closes, which it does even if this program is killed.
[[noreturn]] void become_keeper(const std::string& command, Pipes& pipes) {
  ::setsid();
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  const pid_t agent = ::fork();
  if (agent == 0) become_agent(command, pipes);
  if (agent < 0) ::_exit(1);
  ::setpgid(agent, agent);
  const Descriptor lifeline = std::move(pipes.lifeline.read_end);
  for (Pipe* pipe : {&pipes.input, &pipes.output, &pipes.errors, &pipes.lifeline}) *pipe = {};

  for (char nothing = 0; ::read(lifeline.number(), &nothing, 1) < 0 && errno == EINTR;) {
  }
  ::kill(-agent, SIGKILL);
  ::kill(agent, SIGKILL);
  ::waitpid(agent, nullptr, 0);
  // Those that left the group come to light a generation at a time.
  for (bool any = true; any && ::waitpid(-1, nullptr, WNOHANG) >= 0;) {
    any = false;
    for (const pid_t child : own_children()) any |= ::kill(child, SIGKILL) == 0 && ::waitpid(child, nullptr, 0) > 0;
  }
  ::_exit(0);
}

/// What is there now, if anything. Closes the descriptor at its end.
std::string read_some(Descriptor& source) {
  std::array<char, 16384> buffer;
  const ssize_t count = ::read(source.number(), buffer.data(), buffer.size());
  if (count > 0) return {buffer.data(), static_cast<std::size_t>(count)};
  if (count == 0 || (errno != EAGAIN && errno != EINTR)) source.close();
  return {};
}

Descriptor without_blocking(Descriptor descriptor) {
  ::fcntl(descriptor.number(), F_SETFL, O_NONBLOCK);
  return descriptor;
}

}  // namespace

void Descriptor::close() {
  if (is_open()) ::close(std::exchange(number_, -1));
}

AgentProcess::AgentProcess(const std::string& command) {
  Pipes pipes;
  if (pipes.lifeline.open() && pipes.input.open() && pipes.output.open() && pipes.errors.open()) keeper_ = ::fork();
  if (keeper_ == 0) become_keeper(command, pipes);
  if (keeper_ < 0) {
    failure_ = "it cannot be started: " + std::generic_category().message(errno);
    return;
  }
  lifeline_ = std::move(pipes.lifeline.write_end);
  input_ = without_blocking(std::move(pipes.input.write_end));
  output_ = without_blocking(std::move(pipes.output.read_end));
  errors_ = without_blocking(std::move(pipes.errors.read_end));
}

AgentProcess::~AgentProcess() {
  if (keeper_ < 0) return;
  lifeline_.close();
  while (::waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) {
  }
  // Its last words, which a pipe's worth of reads covers.
  for (int reads = 0; reads < 8 && errors_.is_open(); ++reads) relay_errors();
}

Result<std::string> AgentProcess::ask(const std::string& line, double seconds) {
  if (keeper_ < 0) return Error{"", "", failure_};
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
    if (!has_answered && !output_.is_open()) return Error{"", "", "it exited, or closed its output, with no answer"};
    if (!exchange(deadline)) {
      return Error{
          "", "",
          fmt::format("it {} within {} s", has_answered ? "did not read its input" : "gave no answer", seconds)};
    }
  }
}

void AgentProcess::finish(const std::string& line) {
  const auto deadline = Clock::now() + kTimeToFinish;
  unsent_ = line + '\n';
  while (output_.is_open() && received_.waiting_bytes() < kLongestAgentLine && exchange(deadline)) {
    if (unsent_.empty()) input_.close();
  }
}

bool AgentProcess::exchange(Clock::time_point deadline) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
  if (left <= 0 || was_interrupted()) return false;
  // An agent may stop reading, and what it has printed still counts.
  if (!input_.is_open() && !unsent_.empty()) {
    unsent_.clear();
    return true;
  }
  std::array<pollfd, 3> waits{{{unsent_.empty() ? -1 : input_.number(), POLLOUT, 0},
                               {received_.waiting_bytes() >= kLongestAgentLine ? -1 : output_.number(), POLLIN, 0},
                               {errors_.number(), POLLIN, 0}}};
  if (::poll(waits.data(), waits.size(), static_cast<int>(std::min<std::int64_t>(left, kInterruptCheckMs))) <= 0)
    return true;
  if (waits[0].revents != 0) send();
  if (waits[1].revents != 0) receive();
  if (waits[2].revents != 0) relay_errors();
  return true;
}

void AgentProcess::send() {
  const auto usual = std::signal(SIGPIPE, SIG_IGN);
  const ssize_t count = ::write(input_.number(), unsent_.data(), unsent_.size());
  if (count < 0 && errno != EAGAIN && errno != EINTR) input_.close();
  std::signal(SIGPIPE, usual);
  if (count > 0) unsent_.erase(0, static_cast<std::size_t>(count));
}

void AgentProcess::receive() {
  received_.add(read_some(output_));
  if (!output_.is_open()) received_.finish();
}

void AgentProcess::relay_errors() {
  const std::string text = read_some(errors_);
  if (errors_relayed_ >= kMostErrorBytes) return;
  std::fwrite(text.data(), 1, text.size(), stderr);
  errors_relayed_ += text.size();
  if (errors_relayed_ >= kMostErrorBytes)
    std::fputs("\nwarning: the rest of the agent's standard error in this episode is dropped\n", stderr);
}

}  // namespace gridwright::cli
