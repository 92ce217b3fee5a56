#include "tests/faults/child.hpp"

#include <fcntl.h>
#include <grp.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>

#include "engine/platform/files.hpp"
#include "engine/platform/temporaries.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

constexpr int kNotStarted = 127;

int status_of(int waited) { return WIFEXITED(waited) ? WEXITSTATUS(waited) : 128 + WTERMSIG(waited); }

pid_t start_child(int output, const Program& program) {
  std::fflush(nullptr);
  const pid_t child = ::fork();
  if (child < 0) throw std::runtime_error("cannot start a process");
  if (child > 0) return child;
  ::dup2(output, STDOUT_FILENO);
  ::dup2(output, STDERR_FILENO);
  int status = kNotStarted;
  try {
    status = program();
  } catch (const std::exception& failure) {
    std::puts(failure.what());
  }
  std::fflush(nullptr);
  ::_exit(status);
}

bool is_about_to_change_a_file(pid_t thread) {
  __ptrace_syscall_info call{};
  if (::ptrace(PTRACE_GET_SYSCALL_INFO, thread, sizeof call, &call) <= 0 || call.op != PTRACE_SYSCALL_INFO_ENTRY)
    return false;
  switch (call.entry.nr) {
    case SYS_openat: return (call.entry.args[2] & (O_CREAT | O_TRUNC)) != 0;
    case SYS_write:
    case SYS_writev: return call.entry.args[0] > STDERR_FILENO;
#ifdef SYS_rename
    case SYS_rename:
    case SYS_unlink:
    case SYS_mkdir:
    case SYS_rmdir:
    case SYS_chmod:
#endif
    case SYS_renameat:
    case SYS_renameat2:
    case SYS_linkat:
    case SYS_unlinkat:
    case SYS_mkdirat:
    case SYS_fchmodat:
    case SYS_ftruncate:
    case SYS_fsync: return true;
    default: return false;
  }
}

}  // namespace

Program gridwright_in(const std::string& folder, const std::vector<std::string>& arguments,
                      const std::function<void()>& prepare) {
  return [folder, words = arguments, prepare]() mutable {
    std::string path = built_path("gridwright");
    std::vector<char*> pointers{path.data()};
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    // Opened first, as nobody may be unable to reach it.
    const int program = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (::chdir(folder.c_str()) != 0) return kNotStarted;
    ::setenv("LSAN_OPTIONS", "detect_leaks=0", 1);  // It cannot work in a process that is followed.
    if (prepare) prepare();
    ::fexecve(program, pointers.data(), environ);
    return kNotStarted;
  };
}

ChildEnding run_child(const Program& program) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
  const pid_t child = start_child(ends[1], program);
  ::close(ends[1]);
  std::string output;
  std::array<char, 4096> buffer{};
  for (ssize_t count = 0; (count = ::read(ends[0], buffer.data(), buffer.size())) > 0;)
    output.append(buffer.data(), static_cast<std::size_t>(count));
  ::close(ends[0]);
  int waited = 0;
  ::waitpid(child, &waited, 0);
  return {status_of(waited), output};
}

Killing kill_child_at(int moment, const Program& program) {
  const int nowhere = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
  const pid_t child = start_child(nowhere, [&] {
    if (::setpgid(0, 0) != 0 || ::ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) != 0) return kNotStarted;
    std::raise(SIGSTOP);
    return program();
  });
  ::close(nowhere);
  int waited = 0;
  if (::waitpid(child, &waited, 0) != child || !WIFSTOPPED(waited))
    throw std::runtime_error("this system does not let a process follow its own child with ptrace");
  ::ptrace(PTRACE_SETOPTIONS, child, nullptr,
           long{PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC | PTRACE_O_EXITKILL});
  ::ptrace(PTRACE_SYSCALL, child, nullptr, nullptr);

  constexpr int kSystemCall = SIGTRAP | 0x80;
  for (int changes = 0;;) {
    const pid_t thread = ::waitpid(-child, &waited, __WALL);
    if (thread < 0) throw std::runtime_error("lost the child");
    if (thread == child && !WIFSTOPPED(waited)) return {status_of(waited), changes};
    if (!WIFSTOPPED(waited)) continue;
    const int signal = WSTOPSIG(waited);
    if (signal == kSystemCall && is_about_to_change_a_file(thread) && ++changes == moment) {
      ::kill(child, SIGKILL);
    } else {
      const bool is_ours = signal == kSystemCall || signal == SIGTRAP || signal == SIGSTOP;
      ::ptrace(PTRACE_SYSCALL, thread, nullptr, long{is_ours ? 0 : signal});
    }
  }
}

void give_up_root() {
  constexpr uid_t kNobody = 65534;
  if (::geteuid() == 0 && (::setgroups(0, nullptr) != 0 || ::setgid(kNobody) != 0 || ::setuid(kNobody) != 0))
    throw std::runtime_error("cannot become nobody");
}

Files files_in(const std::string& folder) {
  namespace fs = std::filesystem;
  Files files;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    const std::string name = entry->path().lexically_relative(folder);
    if (is_temporary(entry->path())) {
      files[name] = "";
      entry.disable_recursion_pending();
    } else if (entry->is_symlink()) {
      files[name] = "link to " + fs::read_symlink(entry->path()).string();
    } else if (entry->is_regular_file()) {
      files[name] = must(read_file(entry->path()));
    }
  }
  return files;
}

}  // namespace gridwright::testing
