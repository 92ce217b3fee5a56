#include "engine/playtest/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <limits>
#include <utility>

#include "engine/base/file_format.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/play/playthrough.hpp"
#include "engine/play/transcript.hpp"
#include "engine/playtest/digest.hpp"
#include "engine/playtest/records.hpp"

namespace gridwright::playtest {
namespace {

constexpr std::int64_t kLatestTime = 100'000'000'000;  // Three years, so that no sum overflows.
constexpr std::size_t kMostProblems = 20;
constexpr std::size_t kLongestText = 1000;

Error must_be(std::string place, std::string_view wanted, const Value& found) {
  if (found.is_null()) return {"", std::move(place), fmt::format("is missing: it must be {}", wanted)};
  return {"", std::move(place), fmt::format("must be {}, not {}", wanted, excerpt(found))};
}

std::optional<std::int64_t> whole_number(const Value& value, std::int64_t least, std::int64_t most) {
  const std::optional<std::int64_t> number = value.integer();
  return number && *number >= least && *number <= most ? number : std::nullopt;
}

/// Every attempt has a copy of the record's texts, so a long one is cut.
std::string short_text(const Value& value) { return replace_invalid_utf8(value.text().substr(0, kLongestText)); }

Result<Input> read_input(const Value& entry, std::int64_t earliest) {
  const Value::List& parts = entry.items();
  if (parts.size() < 2 || parts.size() > 3 || !parts[1].is_text())
    return must_be("", R"(a time and an input, such as [850, "right"])", entry);
  const std::optional<std::int64_t> time = whole_number(parts[0], 0, kLatestTime);
  if (!time) return must_be("/0", fmt::format("whole milliseconds from 0 to {}", kLatestTime), parts[0]);
  if (*time < earliest) return Error{"", "/0", fmt::format("time runs backwards, from {} to {}", earliest, *time)};
  Input input{*time, parts[1].text()};
  if (parts.size() == 2) return input;
  if (input.name != Playthrough::kTick) return Error{"", "/2", "only a tick can have a count"};
  const std::optional<std::int64_t> count = whole_number(parts[2], 1, kMostInputs);
  if (!count) return must_be("/2", fmt::format("a count from 1 to {}", kMostInputs), parts[2]);
  input.count = static_cast<std::uint32_t>(*count);
  return input;
}

Result<std::uint32_t> read_seed(const Value& seed) {
  const std::optional<std::int64_t> number = whole_number(seed, 0, std::numeric_limits<std::uint32_t>::max());
  if (!number) return must_be("/seed", "a whole number from 0 to 4294967295", seed);
  return static_cast<std::uint32_t>(*number);
}

/// Fills in an attempt that has its record's part.
Result<Attempt> read_attempt(const Value& entry, Attempt attempt) {
  if (!entry.is_object()) return must_be("", "an object", entry);
  for (const char* key : {"id", "fingerprint"}) {
    if (entry[key].text().empty()) return must_be(pointer_to("", key), "text", entry[key]);
  }
  const Result<std::uint32_t> seed = read_seed(entry["seed"]);
  if (!seed) return seed.error();
  if (!entry["inputs"].is_list()) return must_be("/inputs", "a list", entry["inputs"]);
  const std::optional<std::int64_t> duration = whole_number(entry["duration"], 0, kLatestTime);
  if (!duration) return must_be("/duration", "whole milliseconds", entry["duration"]);

  attempt.id = short_text(entry["id"]);
  attempt.level = short_text(entry["level"]);
  attempt.number = static_cast<int>(whole_number(entry["number"], 1, std::numeric_limits<int>::max()).value_or(0));
  attempt.fingerprint = short_text(entry["fingerprint"]);
  attempt.seed = *seed;
  attempt.started = short_text(entry["started"]);
  std::int64_t time = 0;
  for (const Value& each : entry["inputs"].items()) {
    Result<Input> input = read_input(each, time);
    if (!input)
      return Error{"", pointer_to("/inputs", attempt.inputs.size()) + input.error().place, input.error().message};
    time = input->time;
    attempt.inputs.push_back(*std::move(input));
  }
  attempt.duration = std::max(*duration, time);
  return attempt;
}

/// A transcript names no player, so it is one of its own, called after its file.
Result<Attempt> read_transcript(const Value& record, const std::string& file) {
  const Result<Transcript> transcript = transcript_from_value(record);
  if (!transcript) return transcript.error();
  const Result<std::uint32_t> seed = read_seed(record["seed"]);
  if (!seed) return seed.error();
  const Digest digest = digest_of(to_json(Value::list({record["fingerprint"], record["seed"], record["actions"]})));
  const std::string id = fmt::format("{:016x}", digest.first);
  Attempt attempt{.file = file,
                  .id = id,
                  .player_id = id,
                  .player_name = replace_invalid_utf8(fs::path(file).stem().string()),
                  .level = short_text(record["level"]),
                  .fingerprint = short_text(record["fingerprint"]),
                  .seed = *seed,
                  .is_transcript = true};
  for (const std::string& action : transcript->actions) attempt.inputs.push_back({0, action});
  return attempt;
}

class FileReader {
 public:
  explicit FileReader(std::string file) : file_(std::move(file)) {}

  void read(const Result<Value>& record, std::size_t line) {
    line_ = line;
    if (!record) return complain(record.error());
    if ((*record)["format"].text() == kTranscriptFormat) return keep(read_transcript(*record, file_), "");
    if (const Result<Done> known = check_format(*record, kFormat, kVersion); !known) return complain(known.error());
    const Value& player = (*record)["player"];
    if (player["id"].text().empty()) return complain(must_be("/player/id", "text", player["id"]));
    const Value& attempts = (*record)["attempts"];
    if (!attempts.is_list()) return complain(must_be("/attempts", "a list", attempts));
    const Attempt shared{.file = file_,
                         .game = short_text((*record)["game"]),
                         .player_id = short_text(player["id"]),
                         .player_name = short_text(player["name"])};
    for (std::size_t i = 0; i < attempts.items().size(); ++i)
      keep(read_attempt(attempts.items()[i], shared), pointer_to("/attempts", i));
  }

  Reading finish() && {
    if (untold_ > 0) reading_.problems.push_back({file_, "", fmt::format("it has {} more problems", untold_)});
    if (reading_.attempts.empty() && reading_.problems.empty())
      reading_.problems.push_back({file_, "", "it has no attempts: it was saved before any level was played"});
    return std::move(reading_);
  }

 private:
  void keep(Result<Attempt> attempt, const std::string& place) {
    if (!attempt) return complain({"", place + attempt.error().place, attempt.error().message});
    const std::size_t inputs = input_count(*attempt);
    if (inputs_ + inputs > kMostInputs || reading_.attempts.size() == kMostAttempts) {
      return complain(
          {"", place, fmt::format("a file holds {} attempts and {} inputs at most", kMostAttempts, kMostInputs)});
    }
    inputs_ += inputs;
    reading_.attempts.push_back(*std::move(attempt));
  }

  void complain(Error error) {
    if (reading_.problems.size() == kMostProblems) {
      ++untold_;
      return;
    }
    if (line_ > 1) error.place = fmt::format("line {}{}{}", line_, error.place.empty() ? "" : ", ", error.place);
    reading_.problems.push_back(error.in_file(file_));
  }

  std::string file_;
  Reading reading_;
  std::size_t line_ = 0;  ///< Of the record.
  std::size_t inputs_ = 0;
  std::size_t untold_ = 0;
};

/// The files that may be playtests, in order.
Result<std::vector<std::string>> text_files_in(const std::string& folder) {
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::recursive_directory_iterator at(folder, fs::directory_options::none, error), end; !error && at != end;
       at.increment(error)) {
    const std::string extension = lower_case(at->path().extension().string());
    if (at->path().filename().string().starts_with('.')) {
      at.disable_recursion_pending();
    } else if (std::error_code unknown;
               (extension == ".json" || extension == ".txt" || extension == ".eml") && at->is_regular_file(unknown)) {
      paths.push_back(at->path().string());
    }
  }
  if (error) return Error{folder, "", "cannot list it: " + error.message()};
  std::ranges::sort(paths);
  return paths;
}

Reading load_folder(const std::string& folder) {
  const Result<std::vector<std::string>> paths = text_files_in(folder);
  if (!paths) return {.problems = {paths.error()}};
  Reading all;
  for (const std::string& path : *paths) {
    const Result<std::string> bytes = read_file(path);
    if (bytes && !contains_ignoring_case(fs::path(path).filename().string(), ".playtest") && !mentions_playtest(*bytes))
      continue;
    Reading one = bytes ? parse_playtests(*bytes, path) : Reading{.problems = {bytes.error()}};
    std::ranges::move(one.attempts, std::back_inserter(all.attempts));
    std::ranges::move(one.problems, std::back_inserter(all.problems));
  }
  if (all.attempts.empty() && all.problems.empty())
    all.problems.push_back({folder, "", "the folder has no playtests or transcripts"});
  return all;
}

}  // namespace

Reading parse_playtests(std::string_view bytes, const std::string& file) {
  if (bytes.size() > kLargestFileBytes)
    return {.problems = {{file, "", fmt::format("a playtest is {} MB at most", kLargestFileBytes >> 20U)}}};
  const Result<std::string> text = decoded(bytes);
  if (!text) return {.problems = {text.error().in_file(file)}};
  FileReader reader(file);
  for_each_record(*text, [&](const Result<Value>& record, std::size_t line) { reader.read(record, line); });
  return std::move(reader).finish();
}

Reading load_playtests(const std::string& path) {
  if (std::error_code error; fs::is_directory(path, error)) return load_folder(path);
  const Result<std::string> bytes = read_file(path);
  return bytes ? parse_playtests(*bytes, path) : Reading{.problems = {bytes.error()}};
}

bool mentions_playtest(std::string_view bytes) {
  const Result<std::string> text = decoded(bytes);
  return has_record(text ? std::string_view(*text) : bytes);
}

}  // namespace gridwright::playtest
