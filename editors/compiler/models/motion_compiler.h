#pragma once

#include "editors/compiler/models/character.h"
#include "editors/compiler/project/report.h"

namespace skulk {

/// Adds a motion for each of the character's clips and for each blend. Its clips and parameters must be
/// there.
void compile_motions(Report& report, Character& character);

/// The place among `members` of the one that a property names. no_index if it names none, and also, with the
/// reason reported, if there is no such member.
Index member_index(Report& report, Handle holder, const prop::Member& property,
                   std::span<const Handle> members);

}  // namespace skulk
