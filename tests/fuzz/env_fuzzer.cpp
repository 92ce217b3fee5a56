// The lines that agents send: as requests to `env`, and as replies to `eval`.

#include "app/cli/env_server.hpp"
#include "app/cli/line_splitter.hpp"
#include "engine/base/json.hpp"
#include "tests/fuzz/support/busy_level.hpp"
#include "tests/fuzz/support/exercise.hpp"

namespace gridwright::testing {
namespace {

constexpr std::int64_t kStepLimit = 12;
constexpr std::size_t kMostRequests = 24;
constexpr std::string_view kShortLevel = R"({"format": "gridwright-level", "version": 1, "name": "Short", "width": 3,
  "height": 1, "objective": "exit", "legend": {"~": ["lava"], "@": ["agent"], "E": ["exit"]}, "map": ["~@E"]})";

std::vector<std::optional<std::string>> lines_in(std::string_view bytes, std::size_t bytes_a_read) {
  cli::LineSplitter splitter;
  for (std::size_t at = 0; at < bytes.size(); at += bytes_a_read) splitter.add(bytes.substr(at, bytes_a_read));
  splitter.finish();
  std::vector<std::optional<std::string>> lines;
  while (splitter.has_line()) {
    const Result<std::string> line = splitter.take();
    lines.push_back(line ? std::optional(*line) : std::nullopt);
  }
  return lines;
}

void read_reply(const std::string& line) {
  const Result<Value> message = cli::parse_message(line);
  const Result<Action> action = message ? cli::action_in(*message, standard_rules().actions()) : message.error();
  require(action || !action.error().message.empty(), "a reply is an action, or says why not");
}

void read_requests(std::string_view bytes) {
  std::vector<std::optional<std::string>> lines = lines_in(bytes, bytes.size());
  require(lines == lines_in(bytes, 3), "the lines do not depend on how the bytes arrive");
  lines.resize(std::min(lines.size(), kMostRequests));

  static const std::vector<cli::Input> inputs{{"short.json", 0, *parse_level(kShortLevel)},
                                              {"busy.json", 0, busy_level()}};
  cli::EnvServer server(inputs, {}, kStepLimit, standard_catalog());
  Value latest;
  for (const std::optional<std::string>& line : lines) {
    if (line) read_reply(*line);
    Value answer = server.answer(line ? Result(*line) : Error{});
    if (answer.find("observation") != nullptr) {
      latest = std::move(answer);
      continue;
    }
    const std::string printed = to_json(answer);
    require(printed.find('\n') == std::string::npos && parse_json(printed), "an answer is one line of JSON");
  }
  if (latest.is_null()) return;
  require(server.answer(std::string(R"({"op": "observe"})")) == latest, "a bad request changes nothing");
  const Result<Transcript> transcript =
      transcript_from_value(server.answer(std::string(R"({"op": "transcript"})"))["transcript"]);
  require(static_cast<bool>(transcript), "the transcript can be read: " + transcript.error().text());
  const Level& level = inputs[transcript->level_name == inputs[0].level.name ? 0 : 1].level;
  require(recheck_transcript(level, *transcript)->ok(), "the transcript of an episode holds");
}

}  // namespace
}  // namespace gridwright::testing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  gridwright::testing::read_requests(gridwright::testing::as_text(data, size));
  return 0;
}
