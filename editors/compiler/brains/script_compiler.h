#pragma once

#include <functional>

#include "editors/compiler/brains/blackboard.h"

namespace skulk {

inline constexpr std::size_t max_script_bytes = 4096;
inline constexpr int max_script_nesting = 64;

using StateIndices = std::map<std::string, Index, std::less<>>;

struct CompiledScript;

/// The context of a script, which decides what its names mean.
struct ScriptSite {
  CodeBuilder& code;
  Blackboard& keys;
  const StateIndices& states;
  Index scope = Blackboard::outermost;
  Handle element = Handle::none;
  std::string_view attribute;
  bool is_ecmascript = false;  ///< It is refused wherever ECMAScript would give another result.
  /// Compiles the value of a query's parameter, which hides any key of its name. False if there is no such
  /// one.
  std::function<bool(std::string_view name, CompiledScript& value)> parameter;

  [[nodiscard]] Index use(std::string_view key, KeyUse::Kind kind) const {
    return keys.use(scope, key, {element, std::string(attribute), kind});
  }
  [[nodiscard]] Index state_test(std::string_view id) const {
    const auto found = states.find(id);
    return code.op({OpCode::in_state, found == states.end() ? no_index : found->second});
  }
};

struct CompiledScript {
  Index op = no_index;
  ValueKind gives = ValueKind::unset;  ///< The result's kind. Unset if it is known only at run time.
  std::vector<std::string> places;     ///< The ids that it uses as places.
  std::vector<std::string> states;     ///< The ids of the states that it tests.
  std::vector<std::string> events;     ///< The events that it raises or sends.
  /// Its other references, as (kind, name) pairs.
  std::vector<std::pair<std::string_view, std::string>> names;
  std::vector<std::pair<Index, std::string>> terms;  ///< Its calls and keys, as they are written.
  bool makes_texts = false;
  bool has_effect = false;
};

/// Compiles BehaviorTree.CPP's script language, with calls, vectors and member access added. Wherever an
/// operand's kind is known, a wrong one is an error here rather than a fault in Play.
Result<CompiledScript> compile_script(std::string_view script, const ScriptSite& site);

/// Why a key cannot be given a value of this kind, if it cannot.
Result<> check_assignment(const KeyDef& key, ValueKind value);

}  // namespace skulk
