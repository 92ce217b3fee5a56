#pragma once

namespace gridwright {

class Ruleset;
class State;
class Turn;
class World;
struct Outline;

}  // namespace gridwright
