#pragma once

#include <map>

#include "core/base/handle.h"
#include "core/base/result.h"
#include "editors/compiler/brains/code_builder.h"

namespace skulk {

/// An attribute that mentions a key.
struct KeyUse {
  enum class Kind : std::uint8_t {
    reads,
    changes,
    creates,
    ties  ///< Passes the key to a subtree.
  };
  Handle element = Handle::none;
  std::string attribute;
  Kind kind = Kind::reads;
  auto operator<=>(const KeyUse&) const = default;
};

/// Gives the keys of a brain their slots, by BehaviorTree.CPP's rules of scope, and notes how each is used.
class Blackboard {
 public:
  static constexpr Index outermost = 0;

  /// What one scope calls a key.
  struct Name {
    std::string spelling;
    Index scope = outermost;
    Index slot = 0;
    /// Index of the name whose spelling this must match: itself, unless the scope shares its parent's keys.
    Index origin = 0;
    bool is_own = true;  ///< The key lives in this scope.
    Handle declaration = Handle::none;
    std::vector<KeyUse> uses;
  };
  struct Scope {
    Index parent = no_index;
    bool shares_keys = false;
    Handle tree = Handle::none;
    Handle caller = Handle::none;
    std::string prefix;
    std::map<std::string, Index, std::less<>> names;
  };

  Blackboard() = default;
  /// Starts with `known` as the keys of the outermost scope.
  explicit Blackboard(std::span<const KeyDef> known);

  /// Looks a name up from a scope. An unknown name is added, with a new slot.
  Name& name(Index scope, std::string_view spelling) { return names[name_index(scope, spelling)]; }
  [[nodiscard]] const Name* find(Index scope, std::string_view spelling) const;
  /// Adds a key that is local to the scope, even if the scope shares its parent's keys.
  Name& add_own(Index scope, std::string_view spelling);
  void add_alias(Index scope, std::string_view spelling, Index slot);
  /// Records a use of a key, and returns the key's slot.
  Index use(Index scope, std::string_view spelling, KeyUse use);

  std::vector<Scope> scopes{1};
  std::vector<Name> names;
  std::vector<KeyDef> keys;

 private:
  Index name_index(Index scope, std::string_view spelling);
  Index add(Name name);
};

/// "a number", "a place" and so on.
std::string_view noun_for(KeyType type);
/// Parses a key's default or override from its text in a file.
Result<Value> parse_key_value(KeyType type, std::string_view text, CodeBuilder& code);
/// As BehaviorTree.CPP reads a value that it has no type for: a number if it is one, and otherwise a text.
Value untyped_value(std::string_view text, CodeBuilder& code);

}  // namespace skulk
