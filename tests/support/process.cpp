#include "tests/support/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <ctime>
#include <stdexcept>
#include <thread>
#include <utility>

#include "engine/base/text.hpp"
#include "engine/platform/files.hpp"

namespace gridwright::testing {

Process::Process(const std::vector<std::string>& command, const std::vector<std::string>& environment,
                 const std::string& output) {
  std::vector<std::string> words{"env"};
  words.insert(words.end(), environment.begin(), environment.end());
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  id_ = fork();
  if (id_ < 0) throw std::runtime_error("cannot start " + command.front());
  if (id_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (!output.empty()) dup2(open(output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600), STDOUT_FILENO);
  execvp(arguments.front(), arguments.data());
  _exit(127);
}

Process::~Process() {
  send(SIGKILL);
  if (id_ > 0) wait();
}

Process::Ending Process::wait() {
  int status = 0;
  rusage usage{};
  wait4(std::exchange(id_, 0), &status, 0, &usage);
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          seconds(usage.ru_utime) + seconds(usage.ru_stime), static_cast<double>(usage.ru_maxrss) * 1024};
}

bool Process::is_running() const {
  siginfo_t ended{};
  return id_ > 0 && waitid(P_PID, static_cast<id_t>(id_), &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         ended.si_pid == 0;
}

void Process::send(int signal) const {
  if (id_ > 0) kill(id_, signal);
}

double Process::cpu_seconds() const {
  clockid_t clock = 0;
  timespec time{};
  if (clock_getcpuclockid(id_, &clock) != 0 || clock_gettime(clock, &time) != 0)
    throw std::runtime_error("the process has gone");
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

VirtualDisplay::VirtualDisplay(const std::string& size)
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", size + "x24", "-nolisten", "tcp", "-noreset"}, {},
              folder_ / "number") {
  wait_until("Xvfb to start", [this] {
    if (!server_.is_running()) throw std::runtime_error("Xvfb did not start; scripts/test installs it");
    const Result<std::string> number = read_file(folder_ / "number");
    if (number && number->ends_with('\n')) name_ = ":" + std::string(trim(*number));
    return !name_.empty();
  });
}

VirtualDisplay::~VirtualDisplay() {
  server_.send(SIGTERM);
  server_.wait();
}

void wait_until(const std::string& what, const std::function<bool()>& is_done) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(40);
  while (!is_done()) {
    if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("gave up waiting for " + what);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

}  // namespace gridwright::testing
