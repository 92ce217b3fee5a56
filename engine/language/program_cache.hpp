#pragma once

#include "engine/language/program.hpp"

// The last few PuzzleScript games that were compiled. They are large, and each of their levels asks for the same one.
// Any thread may call these.
namespace gridwright::language {

/// Null if there is none.
std::shared_ptr<const Program> recall_program(const std::vector<std::string>& lines, const Vocabulary& vocabulary);
void remember_program(std::shared_ptr<const Program> program);

}  // namespace gridwright::language
