#pragma once

#include "core/schema/property.h"
#include "editors/compiler/brains/brain_compiler.h"

namespace skulk {

/// The names that can be typed in one tree or chart.
struct Vocabulary {
  /// `level` may be Handle::none.
  Vocabulary(const Project& project, std::span<const BrainSources> brains, Handle graph, Handle level);

  /// The complete values that suit a property.
  [[nodiscard]] std::vector<std::string> values_for(const Project& project, const PropertyDecl& property,
                                                    Handle element) const;

  struct Completion {
    std::size_t start = 0;  ///< A choice replaces the text from this offset up to the cursor.
    std::vector<std::string> choices;
  };
  /// Completions for the last word of `typed`.
  [[nodiscard]] Completion complete(const Project& project, const PropertyDecl& property, Handle element,
                                    std::string_view typed) const;

  /// What is wrong with a script or a port, or else the first name in it that means nothing yet.
  [[nodiscard]] Result<> check(const PropertyDecl& property, std::string_view text) const;

  std::vector<KeyDef> keys;
  std::set<std::string> states;
  std::set<std::string> events;
  std::vector<std::string> places;

 private:
  /// What a text in quotes may say, after this much of a script.
  [[nodiscard]] std::vector<std::string> texts_for(const Project& project, std::string_view before) const;
};

}  // namespace skulk
