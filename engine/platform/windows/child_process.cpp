#include "engine/platform/child_process.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <vector>

#include "engine/platform/environment.hpp"
#include "engine/platform/windows/system.hpp"

namespace gridwright {
namespace {

/// This program's end of a pipe, with at most one read or write under way. Only named pipes allow that.
class PipeEnd {
 public:
  PipeEnd() = default;
  PipeEnd(const PipeEnd&) = delete;
  PipeEnd& operator=(const PipeEnd&) = delete;
  ~PipeEnd() { close(); }

  /// Returns the other end, for a child to inherit.
  windows::Handle open(bool writes) {
    static std::atomic<unsigned> serial = 0;
    const std::string name = fmt::format(R"(\\.\pipe\gridwright-{}-{})", ::GetCurrentProcessId(), serial++);
    const DWORD direction = writes ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND;
    pipe_ = windows::Handle(::CreateNamedPipeA(name.c_str(),
                                               direction | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                               PIPE_REJECT_REMOTE_CLIENTS, 1, kPipeBytes, kPipeBytes, 0, nullptr));
    if (!pipe_) return {};
    SECURITY_ATTRIBUTES inherited{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
    const DWORD access = writes ? GENERIC_READ | FILE_WRITE_ATTRIBUTES : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
    return windows::Handle(::CreateFileA(name.c_str(), access, 0, &inherited, OPEN_EXISTING, 0, nullptr));
  }

  bool is_open() const { return static_cast<bool>(pipe_); }
  /// Set when the read or write has ended.
  HANDLE event() const { return event_.get(); }

  void close() {
    if (DWORD count = 0; std::exchange(is_busy_, false)) {
      ::CancelIoEx(pipe_.get(), &transfer_);
      ::GetOverlappedResult(pipe_.get(), &transfer_, &count, TRUE);
    }
    pipe_ = {};
  }

  void begin_read() {
    if (is_open() && !is_busy_)
      note_begun(::ReadFile(pipe_.get(), buffer_.data(), kPipeBytes, nullptr, fresh_transfer()));
  }

  void begin_write(std::string_view bytes) {
    if (!is_open() || is_busy_) return;
    const auto size = static_cast<DWORD>(bytes.copy(buffer_.data(), kPipeBytes));
    note_begun(::WriteFile(pipe_.get(), buffer_.data(), size, nullptr, fresh_transfer()));
  }

  /// The bytes that were read or written, if that has ended. Closes the pipe if the other end has.
  std::string_view take() {
    if (!is_busy_) return {};
    DWORD count = 0;
    if (::GetOverlappedResult(pipe_.get(), &transfer_, &count, FALSE) == 0) {
      if (::GetLastError() != ERROR_IO_INCOMPLETE) close();
      return {};
    }
    is_busy_ = false;
    return {buffer_.data(), count};
  }

 private:
  static constexpr DWORD kPipeBytes = 65536;

  OVERLAPPED* fresh_transfer() {
    transfer_ = {};
    transfer_.hEvent = event_.get();
    return &transfer_;
  }

  void note_begun(BOOL is_done) {
    is_busy_ = is_done != 0 || ::GetLastError() == ERROR_IO_PENDING;
    if (is_busy_) return;
    close();
    ::SetEvent(event_.get());
  }

  windows::Handle pipe_;
  windows::Handle event_{::CreateEventA(nullptr, TRUE, FALSE, nullptr)};
  OVERLAPPED transfer_{};
  std::array<char, kPipeBytes> buffer_{};
  bool is_busy_ = false;
};

/// The command runs in a job, which the system ends when its handle closes.
class JobProcess : public ChildProcess {
 public:
  explicit JobProcess(std::function<void(std::string_view)> on_errors) : on_errors_(std::move(on_errors)) {}

  ~JobProcess() override {
    job_ = {};
    // Its last words, which a pipe's worth of reads covers.
    for (int reads = 0; reads < 8; ++reads) {
      errors_.begin_read();
      on_errors_(errors_.take());
    }
  }

  std::error_code run(const std::string& command) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    const std::array ends{input_.open(true), output_.open(false), errors_.open(false)};
    if (!ends[0] || !ends[1] || !ends[2] ||
        ::SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits) == 0)
      return windows::last_error();
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = ends[0].get();
    startup.hStdOutput = ends[1].get();
    startup.hStdError = ends[2].get();
    std::wstring line = windows::utf16(
        fmt::format(R"("{}" /d /s /c "{}")", environment_variable("ComSpec").value_or("cmd.exe"), command));
    PROCESS_INFORMATION started{};
    // In a group of its own, so that Ctrl+C is this program's to answer.
    if (::CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP,
                         nullptr, nullptr, &startup, &started) == 0)
      return windows::last_error();
    const windows::Handle process(started.hProcess);
    const windows::Handle thread(started.hThread);
    if (::AssignProcessToJobObject(job_.get(), process.get()) == 0) {
      const std::error_code error = windows::last_error();
      ::TerminateProcess(process.get(), 1);
      return error;
    }
    ::ResumeThread(thread.get());
    return {};
  }

  std::string exchange(std::string& unsent, bool wants_output, int wait_ms) override {
    std::vector<HANDLE> events;
    if (!unsent.empty() && input_.is_open()) {
      input_.begin_write(unsent);
      events.push_back(input_.event());
    }
    for (PipeEnd* source : {&output_, &errors_}) {
      if (!source->is_open() || (source == &output_ && !wants_output)) continue;
      source->begin_read();
      events.push_back(source->event());
    }
    if (events.empty()) events.push_back(::GetCurrentProcess());  // Which is never set, so the time just passes.
    ::WaitForMultipleObjects(static_cast<DWORD>(events.size()), events.data(), FALSE, static_cast<DWORD>(wait_ms));
    unsent.erase(0, input_.take().size());
    if (const std::string_view said = errors_.take(); !said.empty()) on_errors_(said);
    return wants_output ? std::string(output_.take()) : "";
  }

  bool is_input_open() const override { return input_.is_open(); }
  bool is_output_open() const override { return output_.is_open(); }
  void close_input() override { input_.close(); }

 private:
  windows::Handle job_{::CreateJobObjectA(nullptr, nullptr)};
  PipeEnd input_;
  PipeEnd output_;
  PipeEnd errors_;
  std::function<void(std::string_view)> on_errors_;
};

}  // namespace

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(const std::string& command,
                                                          std::function<void(std::string_view)> on_errors) {
  // One at a time, or a child would inherit another's pipes and keep them open.
  static std::mutex starting;
  const std::scoped_lock lock(starting);
  auto process = std::make_unique<JobProcess>(std::move(on_errors));
  if (const std::error_code error = process->run(command)) return Error{"", "", error.message()};
  return {std::move(process)};
}

}  // namespace gridwright
