#include "tests/monkey/sandbox.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <thread>

#include "engine/platform/files.hpp"
#include "tests/support/cases.hpp"

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#include <sanitizer/lsan_interface.h>
#define GRIDWRIGHT_HAS_ASAN
#endif
#endif

namespace gridwright::testing {
namespace {

constexpr unsigned kHungSeconds = 120;
int log_file = -1;

long landlock_version() { return syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION); }

/// Holds for this thread and those that it starts. Files can still be read anywhere, as fonts and libraries must be.
bool keep_to(const std::string& folder) {
  // Versions 2 and 3 each added a right, to move between folders and to truncate.
  const std::uint64_t every_right = (std::uint64_t{1} << (12 + std::min(landlock_version(), 3L))) - 1;
  landlock_ruleset_attr handled{};
  handled.handled_access_fs = every_right & ~std::uint64_t{LANDLOCK_ACCESS_FS_READ_FILE};
  const auto rules = static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0));
  const auto allow = [rules](const char* beneath, std::uint64_t rights) {
    const landlock_path_beneath_attr rule{rights, open(beneath, O_PATH | O_CLOEXEC)};
    return syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
  };
  // OpenGL lists its drivers, and the leak checker the threads.
  return allow(folder.c_str(), handled.handled_access_fs & ~std::uint64_t{LANDLOCK_ACCESS_FS_EXECUTE}) &&
         allow("/usr", LANDLOCK_ACCESS_FS_READ_DIR) && allow("/proc/self", LANDLOCK_ACCESS_FS_READ_DIR) &&
         prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(SYS_landlock_restrict_self, rules, 0) == 0;
}

void prepare_stack_traces() {
#ifdef GRIDWRIGHT_HAS_ASAN
  // The symbolizer is another program, so it must be running before the gate shuts.
  std::array<char, 256> name{};
  __sanitizer_symbolize_pc(__builtin_return_address(0), "%f", name.data(), name.size());
  for (const int signal : {SIGABRT, SIGALRM}) {
    std::signal(signal, [](int raised) {
      __sanitizer_print_stack_trace();
      _exit(128 + raised);
    });
  }
#endif
}

[[noreturn]] void live_in(const std::string& folder, const std::function<void()>& body) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prepare_stack_traces();
  setenv("HOME", folder.c_str(), 1);
  setenv("GRIDWRIGHT_DATA", (folder + "/.data").c_str(), 1);
  if (chdir(folder.c_str()) != 0 || !keep_to(folder)) {
    std::perror("cannot confine the test");
    _exit(1);
  }
  // The hang's signal is for the body's thread, whose stack says where it is stuck.
  sigset_t alarms;
  sigemptyset(&alarms);
  sigaddset(&alarms, SIGALRM);
  pthread_sigmask(SIG_BLOCK, &alarms, nullptr);
  alarm(kHungSeconds);
  // Nothing catches on a new thread, so an exception aborts with the thrower's stack intact.
  std::thread([&] {
    pthread_sigmask(SIG_UNBLOCK, &alarms, nullptr);
    body();
  }).join();
  std::fflush(nullptr);
  _exit(::testing::Test::HasFailure() ? 1 : 0);
}

}  // namespace

bool Sandbox::is_possible() { return landlock_version() >= 1; }

Sandbox::Sandbox() : path_(around_ / "sandbox") {
  namespace fs = std::filesystem;
  fs::create_directories(path_ + "/.data/assets");
  for (const std::string folder : {"assets/mechanics", "assets/textures", "levels"})
    fs::copy(source_path(folder), path_ + "/.data/" + folder, fs::copy_options::recursive);
}

Sandbox::Ending Sandbox::run(const std::function<void()>& body) const {
  if (!is_possible()) return {};
  const std::string log_path = around_ / "log";
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child < 0) throw std::runtime_error("cannot start a child process");
  if (child == 0) {
    log_file = open(log_path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    live_in(path_, body);
  }
  int status = 1;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  return {status == 0, must(read_file(log_path)),
          static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
              static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6};
}

void Sandbox::note(const std::string& line) {
  alarm(kHungSeconds);
  if (write(log_file, (line + "\n").c_str(), line.size() + 1) < 0) std::abort();
}

void Sandbox::check_for_leaks() {
#ifdef GRIDWRIGHT_HAS_ASAN
  EXPECT_EQ(__lsan_do_recoverable_leak_check(), 0) << "memory has leaked";
#endif
}

}  // namespace gridwright::testing
