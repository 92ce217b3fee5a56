#pragma once

namespace gridwright {

class ComponentPromises;
class Ruleset;
class State;
class Turn;
class World;
struct Relaxation;

namespace language {
class Checkpoints;
struct PastBoard;
struct SlotRules;
struct Program;
}  // namespace language

}  // namespace gridwright
