#include "app/cli/junit.hpp"

#include <fmt/core.h>

#include "engine/base/text.hpp"

namespace gridwright::cli {
namespace {

/// Fit for an attribute or an element, whatever bytes it had.
std::string xml_text(const std::string& text) {
  const std::string clean = printable(text);
  std::string escaped;
  for (const std::string_view character : characters(clean)) {
    if (character == "&" || character == "<" || character == ">" || character == "\"") {
      escaped += fmt::format("&#{};", static_cast<int>(character.front()));
    } else {
      escaped += character == "\uFFFE" || character == "\uFFFF" ? "?" : character;
    }
  }
  return escaped;
}

}  // namespace

std::string junit_text(const std::vector<CheckedCase>& cases, const std::string& suite) {
  std::string body;
  std::size_t failures = 0;
  std::size_t errors = 0;
  std::size_t skipped = 0;
  double seconds = 0;
  for (const CheckedCase& each : cases) {
    seconds += each.seconds;
    body += fmt::format(R"(    <testcase name="{}" classname="{}" time="{:.3f}")", xml_text(each.name),
                        xml_text(each.file), each.seconds);
    if (each.kind == CheckedCase::Kind::skipped) {
      ++skipped;
      body += fmt::format(">\n      <skipped message=\"{}\"/>\n    </testcase>\n", xml_text(each.why_skipped));
      continue;
    }
    if (each.problems.empty()) {
      body += "/>\n";
      continue;
    }
    const bool is_unread = each.kind == CheckedCase::Kind::unread;
    ++(is_unread ? errors : failures);
    std::vector<std::string> lines;
    for (const std::string& problem : each.problems) lines.push_back(xml_text(problem));
    body += fmt::format(">\n      <{0} message=\"{1}\">{2}</{0}>\n    </testcase>\n", is_unread ? "error" : "failure",
                        lines.front(), join(lines, "\n"));
  }
  const std::string totals = fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}")",
                                         cases.size(), failures, errors, skipped, seconds);
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite name=\"{1}\" {0}>\n{2}  "
      "</testsuite>\n</testsuites>\n",
      totals, xml_text(suite), body);
}

}  // namespace gridwright::cli
