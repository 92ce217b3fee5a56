// Transcripts, and the commands replay, env and eval.

#include <csignal>
#include <sstream>

#include "tests/cli/command_line.hpp"
#include "tests/support/process.hpp"
#include "tests/support/wired_levels.hpp"

namespace gridwright::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr const char* kWinningRun = "run door.json --actions right,pick_up,use_key,right,right,right,up";

class Agents : public CommandLine {
 protected:
  Agents() { folder.write("restless.json", kRestlessLevel); }

  /// The first problem that replay finds in play.json with one key changed.
  Value problem_with(const std::string& key, const std::string& value, const std::string& level = "door.json") const {
    Value transcript = json(text_of("play.json"));
    transcript.set(key, json(value));
    folder.write("changed.json", to_json(transcript));
    const Outcome outcome = run("replay " + level + " changed.json --json");
    EXPECT_EQ(outcome.status, 1) << key;
    return outcome.lines().at(0)["problems"].items().at(0);
  }

  std::vector<Value> ask_env(const std::string& arguments, const std::string& requests) const {
    folder.write("requests", requests);
    return succeed("env " + arguments + " <requests").lines();
  }

  /// Of the processes whose numbers an agent wrote down.
  int count_running() const {
    std::istringstream numbers(text_of("pids"));
    int running = 0;
    for (int id = 0; numbers >> id;) running += ::kill(id, 0) == 0 ? 1 : 0;
    return running;
  }
};

TEST_F(Agents, ReplayAcceptsWhatRunSaved) {
  succeed(kWinningRun + std::string(" --transcript play.json"));
  EXPECT_EQ(succeed("replay door.json play.json").out,
            "play.json: holds: Door, seed 0: won after 6 actions, score -6, 3 stars\n");
  edit_door("name", "Renamed");
  succeed("replay edited.json play.json");
  EXPECT_THAT(run("replay door.json play.json --seed 5").out, HasSubstr("does not hold: its seed is 0, not 5"));

  succeed("run three.xsb --levels 2 --actions right,right --transcript second.json");
  EXPECT_EQ(succeed("replay three.xsb second.json --json").lines().at(0)["name"], "two");
  expect_refusal("run three.xsb --transcript all.json", 2, "--levels can pick one");
  EXPECT_THAT(run("run door.json --transcript door.json").errors, HasSubstr("made from this file"));
}

TEST_F(Agents, ReplayNamesTheFirstThingThatDoesNotHold) {
  succeed(kWinningRun + std::string(" --transcript play.json"));
  EXPECT_EQ(problem_with("status", R"("lost")")["message"],
            "status: the transcript claims lost, but the replay gives won");
  EXPECT_EQ(problem_with("stars", "2")["code"], "stars_mismatch");
  EXPECT_EQ(problem_with("actions_used", "5")["code"], "actions_used_mismatch");
  EXPECT_EQ(problem_with("score", "10")["code"], "score_mismatch");
  EXPECT_EQ(problem_with("seed", "-1")["code"], "bad_seed");
  EXPECT_EQ(problem_with("actions", R"([3, 5, 4, 3, 3, 3, "wait", "fly"])"), json(R"({
    "code": "after_end", "action": 7, "message": "action 7, \"wait\", comes after the game was won"})"));
  EXPECT_EQ(problem_with("actions", R"(["right", "fly", "swim"])")["action"], 2);

  edit_door("turn_limit", 100);
  EXPECT_EQ(problem_with("seed", "0", "edited.json")["code"], "wrong_level");

  folder.write("moved.json", write_level(board({"k@D.E"})));
  EXPECT_EQ(problem_with("seed", "0", "moved.json")["code"], "wrong_level");

  succeed("run restless.json --transcript play.json");
  EXPECT_EQ(problem_with("actions", R"(["right"])", "restless.json")["code"], "rejected");
}

TEST_F(Agents, ReplayRefusesWhatIsNoTranscript) {
  expect_refusal("replay door.json", 2, "a level and then a transcript");
  expect_refusal("replay door.json door.json", 2, "not a gridwright-transcript file");
  expect_refusal("replay door.json broken.json", 2, "broken.json: line 2");
  folder.write("bare.json", R"({"format": "gridwright-transcript", "version": 1, "fingerprint": "", "seed": 1.5})");
  expect_refusal("replay door.json bare.json", 2, "bare.json: /seed: must be a whole number, not 1.5");
}

TEST_F(Agents, EnvPlaysAnEpisodeAsRunDoes) {
  std::string requests = "{\"op\": \"reset\"}\r\n\n";
  for (const char* action : {"\"right\"", "\"pick_up\"", "4", "3", "3", "3", "3"})
    requests += std::string(R"({"op": "step", "action": )") + action + "}\n";
  const std::vector<Value> answers = ask_env("door.json", requests + R"({"op": "transcript"})");
  ASSERT_EQ(answers.size(), 9U);
  const std::vector<Value> states = succeed(kWinningRun + std::string(" --json")).lines();
  for (std::size_t i = 0; i <= 6; ++i) {
    EXPECT_EQ(answers[i]["observation"]["entities"], states[i]["entities"]);
    EXPECT_EQ(answers[i]["reward"], i == 6 ? 3 : 0);
    EXPECT_EQ(answers[i]["terminated"], i == 6);
    EXPECT_EQ(answers[i]["legal_actions"].items().size(), i == 6 ? 0U : 7U);
  }
  EXPECT_EQ(answers[7], json(R"({"error": "the episode has ended"})"));
  folder.write("play.json", to_json(answers[8]["transcript"]));
  succeed("replay door.json play.json");
}

TEST_F(Agents, ABadRequestChangesNothing) {
  const std::vector<std::string> bad{"nonsense",
                                     "[]",
                                     R"({"op": "jump"})",
                                     R"({"op": "step"})",
                                     R"({"op": "step", "action": "fly"})",
                                     R"({"op": "step", "action": "right"})",
                                     R"({"op": "reset", "seed": -1})",
                                     R"({"op": "reset", "level": 2})",
                                     R"({"op": "reset", "sede": 2})",
                                     std::string(2'000'000, '[')};
  std::string requests = R"({"op": "step", "action": "up"}
      {"op": "reset", "seed": 7}
      {"op": "step", "action": "wait"})";
  for (const std::string& request : bad) requests += '\n' + request;
  const std::vector<Value> answers = ask_env("restless.json", requests + "\n{\"op\": \"observe\"}");
  ASSERT_EQ(answers.size(), bad.size() + 4);
  EXPECT_THAT(answers[0]["error"].text(), HasSubstr("reset"));
  EXPECT_EQ(answers[2]["legal_actions"], json(R"(["up", "down", "left", "use_key", "pick_up", "wait"])"));
  for (std::size_t i = 0; i < bad.size(); ++i) EXPECT_TRUE(answers[i + 3]["error"].is_text()) << i;
  EXPECT_EQ(answers.back(), answers[2]);
}

TEST_F(Agents, EnvKeepsItsLevelAndSeedAndCutsEpisodesShort) {
  const std::vector<Value> answers = ask_env("three.xsb --max-steps 1", R"({"op": "reset", "level": 3, "seed": 7}
      {"op": "reset"}
      {"op": "step", "action": "up"})");
  EXPECT_EQ(answers.at(2)["truncated"], true);
  EXPECT_EQ(answers.at(2)["info"], json(R"({"name": "three", "seed": 7, "steps": 1, "total_reward": 0,
      "status": "playing", "stars": null, "actions_used": 1, "end": "step_limit"})"));
}

TEST_F(Agents, EnvAnswersBeforeItsInputEnds) {
  folder.write("talk.sh", R"(echo '{"op": "reset"}'; read -r answer <answers; echo "$answer" >heard)");
  const std::string talk = "cd '" + folder.path() + "' && mkfifo answers && sh talk.sh | timeout 60 '" +
                           built_path("gridwright") + "' env door.json >answers";
  EXPECT_EQ(std::system(talk.c_str()), 0);
  EXPECT_EQ(json(text_of("heard"))["info"]["name"], "Door");
}

TEST_F(Agents, EvalScoresTheBuiltInAgents) {
  const Outcome best = succeed("eval door.json three.xsb walled.json --agent optimal --seeds 1-2 --json");
  EXPECT_EQ(best.lines().back()["summary"], json(R"({"episodes": 10, "wins": 8, "optimal_wins": 8, "agent_errors": 2,
      "actions_used": 24, "minimum": 24, "stars": 24})"));

  const std::string random = "eval three.xsb --agent random --seeds 0,5-6 -o plays --json";
  const Outcome outcome = succeed(random);
  EXPECT_EQ(outcome.out, succeed(random).out);
  EXPECT_GT(outcome.lines().back()["summary"]["actions_used"].integer(), 18);
  std::vector<Value> counts = outcome.column("actions_used");
  counts.pop_back();
  EXPECT_EQ(succeed("replay three.xsb plays/* --json").column("actions_used"), counts);

  expect_refusal("eval door.json", 2, "--agent");
  expect_refusal("eval door.json --agent random --seeds 5-1", 2, "--seeds");
}

TEST_F(Agents, EvalTalksToAProgramUpToTheLastTurn) {
  folder.write("agent.sh", R"(while read -r turn; do echo "$turn" >last; echo '{"action": "right"}'; done)");
  const Outcome outcome = succeed("eval door.json three.xsb --agent 'sh agent.sh' --max-steps 4");
  EXPECT_THAT(outcome.out, HasSubstr("Door, seed 0: cut short after 4 actions (minimum 6)\n"));
  EXPECT_THAT(outcome.out, HasSubstr("won 3 of 4 episodes, 3 in the minimum; 9 stars"));
  EXPECT_EQ(json(text_of("last"))["terminated"], true);
}

TEST_F(Agents, AFaultyAgentLosesOneEpisodeAndLeavesNothingRunning) {
  const std::vector<std::pair<std::string, std::string>> faults{{"exit 3", "exited"},
                                                                {"echo hello; sleep 100", R"(it printed \"hello\")"},
                                                                {R"(echo '{"action": "fly"}')", "unknown action"},
                                                                {"yes", R"(it printed \"y\")"},
                                                                {"yes | tr -d '\\n'", "longer than 1 MB"},
                                                                {"trap '' TERM; sleep 100", "no answer within 1 s"}};
  for (const auto& [fault, message] : faults) {
    folder.write("agent.sh", R"(
      while read -r turn; do
        case $turn in *'"seed": 1'*)
          sleep 100 >/dev/null & first=$!
          setsid sleep 100 >/dev/null & echo $$ $first $! >pids
          )" + fault + R"(; exit
        esac
        echo '{"action": "right"}'
      done)");
    const Outcome outcome =
        run("eval three.xsb --levels 2 --seeds 1,2 --agent 'sh agent.sh' --timeout 1 -o plays --json");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.column("outcome"), ElementsAre("agent_error", "won", Value())) << fault;
    EXPECT_THAT(outcome.out, HasSubstr(message));
    EXPECT_EQ(count_running(), 0) << fault;
    EXPECT_THAT(succeed("replay three.xsb plays/* --json").column("ok"), Each(Value(true)));
  }
}

TEST_F(Agents, AnAgentThatNeverReadsOrFloodsItsErrorsIsStopped) {
  EXPECT_THAT(run(R"(eval door.json --agent "yes '{\"action\": 0}'" --timeout 0.5)").out,
              HasSubstr("did not read its input"));
  const Outcome flood = run("eval door.json --agent 'yes | head -c 5000000 >&2'");
  EXPECT_THAT(flood.errors, HasSubstr("is dropped"));
  EXPECT_LT(flood.errors.size(), 2'000'000U);
}

TEST_F(Agents, AnAgentEndsWhenEvalIsKilled) {
  folder.write("pids", "");
  Process eval({built_path("gridwright"), "eval", folder / "door.json", "--timeout", "100", "--agent",
                "echo $$ >'" + folder / "pids" + "'; exec sleep 100"});
  wait_until("the agent to start", [&] { return count_running() == 1; });
  eval.send(SIGKILL);
  wait_until("the agent to end", [&] { return count_running() == 0; });
}

}  // namespace
}  // namespace gridwright::testing
