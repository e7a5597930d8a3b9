#pragma once

#include <cstdint>
#include <string_view>

namespace skulk {

/// A behaviour tree node's status, numbered as in BehaviorTree.CPP.
enum class Status : std::uint8_t { idle, running, success, failure, skipped };

inline bool is_done(Status status) {
  return status == Status::success || status == Status::failure;
}

/// A run-time error in a tree, chart or script. It stops that agent's brain.
enum class Fault : std::uint8_t {
  none,
  unset_key,
  not_a_number,
  not_a_place,
  not_a_route,
  not_whole,
  out_of_range,
  wrong_operands,
  wrong_type,
  skipped_condition,
  long_text,
  too_many_texts,
  too_many_events,
  endless_loop,
  not_an_agent,
  unknown_name,
  passing_text,
};

inline std::string_view describe(Fault fault) {
  switch (fault) {
    case Fault::none: break;
    case Fault::unset_key: return "it read a key that has no value yet; set the key first";
    case Fault::not_a_number: return "it needed a number and got something else; check what the key holds";
    case Fault::not_a_place:
      return "it needed a position or an object's id and got something else; check what the key holds";
    case Fault::not_a_route: return "it needed a route's id and got something else; check what the key holds";
    case Fault::not_an_agent:
      return "it needed an agent and got something else; check that it has a target first";
    case Fault::unknown_name:
      return "a key named a row or an object that is not there; check what the key holds";
    case Fault::passing_text:
      return "it handed on a text that was joined in Play; use one that is written out";
    case Fault::not_whole: return "a bit operator got a fraction; round it first";
    case Fault::out_of_range: return "a key gave a port a value outside its range; check what the key holds";
    case Fault::wrong_type: return "it gave a key a value of another type; check the key's type";
    case Fault::skipped_condition: return "its first child was skipped; make that succeed or fail";
    case Fault::long_text: return "it made a text of more than 63 bytes; join shorter ones";
    case Fault::too_many_texts: return "it made more texts than an agent can keep; keep fewer in keys";
    case Fault::too_many_events: return "too many events are waiting; cancel some, or send fewer";
    case Fault::endless_loop:
      return "it is part of a loop of transitions that never rests; give one of them an event or a condition";
    case Fault::wrong_operands:
      return "an operator got values that it cannot combine; check what the keys hold";
  }
  return "";
}

}  // namespace skulk
