#include "engine/platform/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <sstream>
#include <system_error>
#include <utility>
#include <vector>

#include "engine/platform/files.hpp"

namespace gridwright {
namespace {

/// A file descriptor that is closed with this object.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }
  void close() {
    if (is_open()) ::close(std::exchange(number_, -1));
  }

 private:
  int number_ = -1;
};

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

[[noreturn]] void become_command(const std::string& command, const Pipes& pipes) {
  ::setpgid(0, 0);
  ::dup2(pipes.input.read_end.number(), STDIN_FILENO);
  ::dup2(pipes.output.write_end.number(), STDOUT_FILENO);
  ::dup2(pipes.errors.write_end.number(), STDERR_FILENO);
  ::execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
  ::_exit(127);
}

/// The supervisor stands between this program and the command. It inherits whatever the command's processes abandon,
/// and kills them all when the lifeline closes, which it does even if this program is killed.
[[noreturn]] void become_supervisor(const std::string& command, Pipes& pipes) {
  ::setsid();
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  const pid_t shell = ::fork();
  if (shell == 0) become_command(command, pipes);
  if (shell < 0) ::_exit(1);
  ::setpgid(shell, shell);
  const Descriptor lifeline = std::move(pipes.lifeline.read_end);
  for (Pipe* pipe : {&pipes.input, &pipes.output, &pipes.errors, &pipes.lifeline}) *pipe = {};

  for (char nothing = 0; ::read(lifeline.number(), &nothing, 1) < 0 && errno == EINTR;) {
  }
  ::kill(-shell, SIGKILL);
  ::kill(shell, SIGKILL);
  ::waitpid(shell, nullptr, 0);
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

class SupervisedProcess : public ChildProcess {
 public:
  SupervisedProcess(pid_t supervisor, Pipes& pipes, std::function<void(std::string_view)> on_errors)
      : supervisor_(supervisor),
        lifeline_(std::move(pipes.lifeline.write_end)),
        input_(without_blocking(std::move(pipes.input.write_end))),
        output_(without_blocking(std::move(pipes.output.read_end))),
        errors_(without_blocking(std::move(pipes.errors.read_end))),
        on_errors_(std::move(on_errors)) {}

  ~SupervisedProcess() override {
    lifeline_.close();
    while (::waitpid(supervisor_, nullptr, 0) < 0 && errno == EINTR) {
    }
    // Its last words, which a pipe's worth of reads covers.
    for (int reads = 0; reads < 8 && errors_.is_open(); ++reads) on_errors_(read_some(errors_));
  }

  std::string exchange(std::string& unsent, bool wants_output, int wait_ms) override {
    std::array<pollfd, 3> waits{{{unsent.empty() ? -1 : input_.number(), POLLOUT, 0},
                                 {wants_output ? output_.number() : -1, POLLIN, 0},
                                 {errors_.number(), POLLIN, 0}}};
    if (::poll(waits.data(), waits.size(), wait_ms) <= 0) return "";
    if (waits[0].revents != 0) send(unsent);
    if (waits[2].revents != 0) on_errors_(read_some(errors_));
    return waits[1].revents != 0 ? read_some(output_) : "";
  }

  bool is_input_open() const override { return input_.is_open(); }
  bool is_output_open() const override { return output_.is_open(); }
  void close_input() override { input_.close(); }

 private:
  void send(std::string& unsent) {
    const auto usual = std::signal(SIGPIPE, SIG_IGN);
    const ssize_t count = ::write(input_.number(), unsent.data(), unsent.size());
    if (count < 0 && errno != EAGAIN && errno != EINTR) input_.close();
    std::signal(SIGPIPE, usual);
    if (count > 0) unsent.erase(0, static_cast<std::size_t>(count));
  }

  pid_t supervisor_;
  Descriptor lifeline_;
  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  std::function<void(std::string_view)> on_errors_;
};

}  // namespace

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(const std::string& command,
                                                          std::function<void(std::string_view)> on_errors) {
  Pipes pipes;
  const bool has_pipes = pipes.lifeline.open() && pipes.input.open() && pipes.output.open() && pipes.errors.open();
  const pid_t supervisor = has_pipes ? ::fork() : -1;
  if (supervisor == 0) become_supervisor(command, pipes);
  if (supervisor < 0) return Error{"", "", std::generic_category().message(errno)};
  return {std::make_unique<SupervisedProcess>(supervisor, pipes, std::move(on_errors))};
}

}  // namespace gridwright
