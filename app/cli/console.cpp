#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "app/cli/command.hpp"
#include "engine/base/text.hpp"
#include "engine/platform/interruption.hpp"
#include "engine/platform/streams.hpp"

namespace gridwright::cli {
namespace {

/// Escapes what could drive a terminal. That changes no value in a line of JSON, so it serves all output.
std::string terminal_safe(const std::string& text) {
  const auto is_plain = [](char letter) { return letter == '\n' || (letter >= ' ' && letter <= '~'); };
  if (std::ranges::all_of(text, is_plain)) return text;
  const std::string valid = replace_invalid_utf8(text);
  std::string safe;
  for (const std::string_view character : characters(valid)) {
    // Control characters end at U+009F, so the last byte of each is its code.
    const auto code = static_cast<unsigned char>(character.back());
    if (is_plain(character.front()) || character.size() > 2 || printable(character) == character) {
      safe += character;
    } else {
      safe += fmt::format("\\u{:04x}", code);
    }
  }
  return safe;
}

}  // namespace

ExitStatus Console::status() const { return was_interrupted() ? ExitStatus::interrupted : status_; }

bool Console::must_stop() const { return output_failed_ || was_interrupted(); }

void Console::print(const std::string& line) {
  if (output_failed_) return;
  clear_progress();
  const std::string bytes = terminal_safe(line) + '\n';
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() && std::fflush(stdout) == 0) return;
  const int cause = errno;
  output_failed_ = true;
  note(ExitStatus::unusable);
  // A reader such as `head` leaves when it has had enough, which is no news to the user.
  if (cause != EPIPE) fail({"standard output", "", "cannot write: " + std::generic_category().message(cause)});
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
  if (!is_terminal(stderr)) return;
  std::fprintf(stderr, "\r\033[K%s",
               was_interrupted() ? "stopping; Ctrl+C again ends at once" : printable(text).c_str());
  progress_shown_ = true;
}

void Console::clear_progress() {
  if (progress_shown_) std::fputs("\r\033[K", stderr);
  progress_shown_ = false;
}

}  // namespace gridwright::cli
