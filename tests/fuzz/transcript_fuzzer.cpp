// Transcripts: what loads is saved again and replayed.

#include "engine/base/json.hpp"
#include "engine/play/reducer.hpp"
#include "engine/play/transcript.hpp"
#include "tests/fuzz/support/busy_level.hpp"
#include "tests/fuzz/support/exercise.hpp"

namespace gridwright::testing {
namespace {

void replay_on(const Level& level, const Transcript& transcript) {
  const Result<TranscriptCheck> check = recheck_transcript(level, transcript);
  require(static_cast<bool>(check), "the level plays: " + check.error().text());

  std::vector<Action> actions;
  for (const std::string& name : transcript.actions) {
    if (const Result<Action> action = parse_action(name)) actions.push_back(*action);
  }
  const Transcript honest = *make_transcript(level, static_cast<std::uint32_t>(transcript.seed), actions);
  require(recheck_transcript(level, honest)->ok(), "a transcript that the game made holds");
  const bool is_honest = honest.result == transcript.result && honest.fingerprint == transcript.fingerprint &&
                         honest.seed == transcript.seed && honest.actions.size() == transcript.actions.size();
  require(check->ok() == is_honest, "a transcript holds exactly if the game would have made it");
}

void read_transcript(std::string_view bytes) {
  const Result<Transcript> transcript = load_transcript(scratch_file("transcript.json", bytes));
  if (!transcript) return require(!transcript.error().file.empty(), "an error names the file");
  const Result<Transcript> again =
      load_transcript(scratch_file("again.json", to_json_file(transcript_to_value(*transcript), {})));
  require(again && *again == *transcript, "a saved transcript reads back the same");

  replay_on(busy_level(), *transcript);
}

}  // namespace
}  // namespace gridwright::testing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  gridwright::testing::read_transcript(gridwright::testing::as_text(data, size));
  return 0;
}
