#pragma once

#include "core/assets/lookup.h"
#include "editors/compiler/level/rules_compiler.h"

namespace skulk {

// What a level's props, zones, markers and wires become. The objects have been checked against their
// declarations.

/// Nothing for an object that has no state and cannot be used.
std::optional<PropDef> compile_prop(const Project& project, Handle object, RulesCompiler& rules,
                                    CodeBuilder& code);

ZoneRule compile_zone_rule(const Element& zone, const Prism& prism, RulesCompiler& rules, CodeBuilder& code);

/// Nothing for an object that has neither tags nor a landmark name.
std::optional<SpotDef> compile_spot(const Project& project, Handle object, RulesCompiler& rules,
                                    CodeBuilder& code);

/// Reports a command that an object does not take. `to` may be Handle::none.
void check_command(Report& report, Handle sender, Handle to, std::string_view command);
/// Reports a signal that its source never gives, or a command that its target does not take.
WireDef compile_wire(Report& report, Handle wire, const IdIndex& objects, CodeBuilder& code);

}  // namespace skulk
