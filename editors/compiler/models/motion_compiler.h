#pragma once

#include "editors/compiler/models/character.h"
#include "editors/compiler/project/report.h"

namespace skulk {

/// Adds a motion for each of the character's clips and blends. Its clips and parameters must already be
/// compiled.
void compile_motions(Report& report, Character& character);

/// The index in `members` of the member that a property names. no_index if the property is empty, or if there
/// is no such member, which is reported.
Index member_index(Report& report, Handle holder, const prop::Member& property,
                   std::span<const Handle> members);

}  // namespace skulk
