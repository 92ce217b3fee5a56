// Runs a fuzzer's target in a build without libFuzzer: on its seeds, and on seeded mutations of them.
// usage: fuzz_NAME SEEDS_FOLDER INPUTS

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include "engine/mechanisms/random.hpp"
#include "engine/platform/files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace gridwright::testing {
namespace {

constexpr std::size_t kLongestInput = 8192;

std::vector<std::string> read_seeds(const std::string& folder) {
  std::vector<std::string> seeds;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) seeds.push_back(*read_file(entry.path()));
  std::ranges::sort(seeds);
  return seeds;
}

/// libFuzzer's format: a quoted word on each line, with \\, \" and \xNN.
std::vector<std::string> read_dictionary(const std::string& path) {
  std::vector<std::string> words{"0", "-1", "2147483648", "1e99", "null", "[]", "{}", "\n", "\xff"};
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with('"')) continue;
    std::string& word = words.emplace_back();
    for (std::size_t i = 1; i + 1 < line.size(); ++i) {
      const bool is_escaped = line[i] == '\\';
      i += is_escaped ? 1 : 0;
      const bool is_code = is_escaped && line[i] == 'x';
      word += is_code ? static_cast<char>(std::stoi(line.substr(i + 1, 2), nullptr, 16)) : line[i];
      i += is_code ? 2 : 0;
    }
  }
  return words;
}

class Mutator {
 public:
  explicit Mutator(const std::string& folder) : seeds_(read_seeds(folder)), words_(read_dictionary(folder + ".dict")) {}

  const std::vector<std::string>& seeds() const { return seeds_; }

  std::string next() {
    std::string input = seeds_[below(seeds_.size())];
    do {
      mutate(input);
    } while (below(2) == 0);
    return input.substr(0, kLongestInput);
  }

 private:
  std::size_t below(std::size_t count) { return random_.below(static_cast<std::uint32_t>(count)); }

  std::string part_of_a_seed() {
    const std::string& seed = seeds_[below(seeds_.size())];
    const std::size_t first = below(seed.size() + 1);
    return seed.substr(first, 1 + below(64));
  }

  void mutate(std::string& input) {
    constexpr const char* kDigits = "0123456789";
    const std::size_t at = below(input.size() + 1);
    const std::size_t length = below(12);
    // Most changes at random only break the syntax. Those to a whole number or line get further.
    const std::size_t number = std::min(input.size(), input.find_first_of(kDigits, at));
    const std::size_t line = std::min(input.size(), input.find('\n', at));
    const std::size_t line_length = input.find('\n', line + 1) - line;
    switch (below(10)) {
      case 0: input.replace(at, 1, 1, static_cast<char>(below(256))); break;
      case 1: input.replace(at, 1, part_of_a_seed(), 0, 1); break;
      case 2: input.erase(at, 1 + length); break;
      case 3: input.resize(at); break;
      case 4: input.insert(at, part_of_a_seed()); break;
      case 5: input.replace(at, length, words_[below(words_.size())]); break;
      case 6: input.replace(number, 1, 1, kDigits[below(10)]); break;
      case 7:
        input.replace(number, input.find_first_not_of(kDigits, number) - number, words_[below(words_.size())]);
        break;
      case 8: input.erase(line, line_length); break;
      default: input.insert(line, input.substr(line, line_length)); break;
    }
  }

  std::vector<std::string> seeds_;
  std::vector<std::string> words_;
  Mulberry32 random_{1};
};

void run(const std::string& folder, std::size_t count) {
  Mutator mutator(folder);
  const std::string kept = std::filesystem::absolute(std::filesystem::path(folder).filename() += ".input");
  std::cout << "If this fails, the input is in " << kept << std::endl;
  for (std::size_t i = 0; i < count; ++i) {
    const std::string input = i < mutator.seeds().size() ? mutator.seeds()[i] : mutator.next();
    std::filesystem::remove(kept);
    std::ofstream(kept, std::ios::binary) << input;
    LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(input.data()), input.size());
  }
  std::filesystem::remove(kept);
}

}  // namespace
}  // namespace gridwright::testing

int main(int count, char** arguments) {
  if (count != 3) {
    std::cerr << "usage: fuzz_NAME SEEDS_FOLDER INPUTS\n";
    return 2;
  }
  gridwright::testing::run(arguments[1], std::stoul(arguments[2]));
}
