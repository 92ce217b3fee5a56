// Saved plays: what loads is saved again, traced, questioned, stepped both ways and played on.

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/debug/compare.hpp"
#include "engine/debug/play_file.hpp"
#include "engine/debug/trace.hpp"
#include "engine/debug/why.hpp"
#include "tests/fuzz/support/exercise.hpp"

namespace gridwright::testing {
namespace {

/// A few bytes can ask for a huge board, which would be played correctly and starve the fuzzer.
bool asks_for_large_board(std::string_view bytes) {
  const Result<Value> document = parse_json(lossy_utf8_text(bytes));
  return document && (*document)["level"]["width"].number() * (*document)["level"]["height"].number() > 32 * 32;
}

void expect_reopens(const Timeline& timeline) {
  const std::string saved = to_json(play_to_value(timeline));
  const Result<Timeline> again = load_play(scratch_file("again.json", saved), standard_catalog());
  require(static_cast<bool>(again), "a saved play opens: " + again.error().text());
  require(to_json(play_to_value(*again)) == saved, "saving twice gives the same bytes");
}

void debug(Timeline& timeline) {
  const Point opened = timeline.cursor();
  const auto describe = [](Action, const TraceLine& line) {
    require(!(line.text() + to_json(line.to_value())).empty(), "a write can be told");
  };
  require(static_cast<bool>(trace(timeline.recording(), opened.branch, {}, describe)), "a play can be traced");
  for (const Stride stride : {Stride::system, Stride::wave, Stride::submove, Stride::turn}) {
    timeline.step(Heading::backwards, stride);
    why_blocked(timeline);
  }
  timeline.go_to(opened);
  require(compare(timeline.state(), timeline.recording().state_at(opened)).empty(),
          "winding back and on loses nothing");
  for (const Action action : kActions) {
    timeline.act(action);
    why_ended(timeline);
  }
  what_is_lacking(timeline.state());
}

void read_play(std::string_view bytes) {
  if (asks_for_large_board(bytes)) return;
  const std::string path = scratch_file("play.json", bytes);
  Result<Timeline> timeline = load_play(path, standard_catalog());
  if (!timeline) return require(timeline.error().file == path, "an error names the file");
  debug(*timeline);
  expect_reopens(*timeline);
  exercise(timeline->to_level());
}

}  // namespace
}  // namespace gridwright::testing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  gridwright::testing::read_play(gridwright::testing::as_text(data, size));
  return 0;
}
