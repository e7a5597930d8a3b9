#pragma once

#include "core/schema/property.h"
#include "editors/compiler/brains/brain_compiler.h"

namespace skulk {

/// The names that can be typed in one tree or chart.
struct Vocabulary {
  /// `level` may be none.
  Vocabulary(const Project& project, std::span<const BrainSources> brains, Handle graph, Handle level);

  /// The whole values that suit a property.
  [[nodiscard]] std::vector<std::string> values_for(const Project& project, const PropertyDecl& property,
                                                    Handle element) const;

  struct Completion {
    std::size_t start = 0;  ///< Of what each choice replaces, up to the cursor.
    std::vector<std::string> choices;
  };
  /// For the word that ends at the end of `typed`.
  [[nodiscard]] Completion complete(const Project& project, const PropertyDecl& property, Handle element,
                                    std::string_view typed) const;

  /// What is wrong with a script or a port, or else the first name in it that means nothing yet.
  [[nodiscard]] Result<> check(const PropertyDecl& property, std::string_view text) const;

  std::vector<KeyDef> keys;
  std::set<std::string> states;
  std::set<std::string> events;
  std::vector<std::string> places;
};

}  // namespace skulk
