#include <unistd.h>

#include <cstdio>

#include "app/cli/command.hpp"

namespace gridwright::cli {

void Console::print(const std::string& line) {
  clear_progress();
  std::fwrite(line.data(), 1, line.size(), stdout);
  std::fputc('\n', stdout);
  if (std::fflush(stdout) != 0 && status_ != ExitStatus::unusable) fail({"standard output", "", "cannot write"});
}

void Console::fail(const Error& error) {
  clear_progress();
  std::fprintf(stderr, "error: %s\n", error.text().c_str());
  note(error.kind == Error::Kind::invalid ? ExitStatus::failed : ExitStatus::unusable);
}

void Console::warn(const Error& warning) {
  clear_progress();
  std::fprintf(stderr, "warning: %s\n", warning.text().c_str());
}

void Console::show_progress(const std::string& text) {
  if (isatty(STDERR_FILENO) == 0) return;
  std::fprintf(stderr, "\r\033[K%s", text.c_str());
  progress_shown_ = true;
}

void Console::clear_progress() {
  if (progress_shown_) std::fputs("\r\033[K", stderr);
  progress_shown_ = false;
}

}  // namespace gridwright::cli
