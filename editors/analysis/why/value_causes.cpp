#include <fmt/format.h>

#include "core/assets/lookup.h"
#include "core/assets/project_types.h"
#include "editors/analysis/why/explainer.h"
#include "editors/analysis/why/script_text.h"
#include "runtime/world/commit.h"

namespace skulk {

namespace {

std::string value_text(const BrainReport& note) {
  return note.value.kind == ValueKind::unset  ? "nothing"
         : note.value.kind == ValueKind::text ? fmt::format("'{}'", note.logged)
                                              : note.logged;
}

bool is_true(const BrainReport& note) {
  return note.value.kind == ValueKind::number ? note.value.number() != 0 : lower_case(note.logged) == "true";
}

/// The clauses that made a condition what it was, as places among the notes.
void find_deciders(const Moment& then, std::size_t note, std::vector<std::size_t>& deciders) {
  const Index op = then.notes[note].subject;
  const OpCode code = then.definitions().code[op].code;
  if (code != OpCode::logical_and && code != OpCode::logical_or && code != OpCode::logical_not)
    return deciders.push_back(note);
  for (const Index operand : operands_of(then.definitions(), op)) {
    const auto inner = then.find(ReportKind::value, operand, note);
    if (inner && (code == OpCode::logical_not || is_true(then.notes[*inner]) == is_true(then.notes[note])))
      find_deciders(then, *inner, deciders);
  }
}

/// "a = 1, f(a) = 2", for the keys and calls below an operation.
std::string terms_of(const Moment& then, std::size_t note) {
  const Definitions& definitions = then.definitions();
  const Index top = then.notes[note].subject;
  std::vector<std::string> terms;
  any_op(definitions, top, [&](Index op) {
    const Op& code = definitions.code[op];
    const bool is_term = code.code == OpCode::key || code.code == OpCode::component ||
                         (code.code == OpCode::call && definitions.functions[code.a] != "vec");
    const auto found = is_term && op != top ? then.find(ReportKind::value, op, note) : std::nullopt;
    const std::string said = found ? fmt::format("{} = {}", script_text(definitions, then.brain(), op),
                                                 value_text(then.notes[*found]))
                                   : "";
    if (found && std::ranges::count(terms, said) == 0) terms.push_back(said);
    return false;
  });
  return terms.empty() ? "" : fmt::format(", with {}", fmt::join(terms, ", "));
}

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::count(names, name) > 0;
}

/// The part whose script has this operation, or no_index.
Index owner_of(const Moment& moment, Index wanted) {
  for (Index part = 0; part < moment.brain().parts(); ++part) {
    for (const Index op : moment.code_of(part)) {
      if (any_op(moment.definitions(), op, [&](Index each) { return each == wanted; })) return part;
    }
  }
  return no_index;
}

std::vector<Index> writers_of(const Moment& moment, Index slot) {
  const BrainDef& brain = moment.brain();
  const auto assigns = [&](Index op) {
    return moment.definitions().code[op].code == OpCode::assign && moment.definitions().code[op].a == slot;
  };
  std::vector<Index> parts;
  for (Index part = 0; part < brain.parts(); ++part) {
    const auto is_its_port = [&](const PropertyDecl* port) {
      return (port->kind == PropertyKind::output ||
              (port->kind == PropertyKind::key && port->facts.writes)) &&
             brain.ports[brain.nodes[part].first_port + port->index] == slot;
    };
    if ((part < brain.first_state() && std::ranges::any_of(moment.type_of(part).properties(), is_its_port)) ||
        std::ranges::any_of(moment.code_of(part),
                            [&](Index op) { return any_op(moment.definitions(), op, assigns); }))
      parts.push_back(part);
  }
  return parts;
}

}  // namespace

Cause Explainer::condition(const Moment& then, Index op, std::size_t note, Handle holder) {
  if (!may_tell("condition", then, op)) return {};
  const auto verdict = [&](std::size_t place) {
    return fmt::format("{} was {}", script_text(then.definitions(), then.brain(), then.notes[place].subject),
                       is_true(then.notes[place]) ? "true" : "false");
  };
  std::vector<std::size_t> deciders;
  find_deciders(then, note, deciders);
  Cause cause =
      then.blame(Blame::decision, fmt::format("At {}, {}", time_text(then.step()), verdict(note)), holder);
  // Where every clause had a say, naming each would only repeat the condition.
  const OpCode top = then.definitions().code[op].code;
  const bool is_whole = deciders == std::vector{note} ||
                        top == (is_true(then.notes[note]) ? OpCode::logical_and : OpCode::logical_or);
  if (is_whole) cause.text += terms_of(then, note);
  std::vector<std::string> clauses;
  for (const std::size_t decider : deciders) {
    if (!is_whole) clauses.push_back(verdict(decider) + terms_of(then, decider));
    add_background(cause, then, then.notes[decider].subject, decider);
  }
  cause.text += clauses.empty() ? "." : fmt::format(": {}.", fmt::join(clauses, "; "));
  return cause;
}

void Explainer::add_background(Cause& cause, const Moment& then, Index op, std::size_t note) {
  const Definitions& definitions = then.definitions();
  any_op(definitions, op, [&](Index each) {
    const Op& code = definitions.code[each];
    const auto evaluated = then.find(ReportKind::value, each, note + 1);
    if (evaluated && code.code == OpCode::key) cause.add(key_story(then, code.a, *evaluated));
    if (evaluated && code.code == OpCode::in_state && code.a != no_index)
      cause.add(not_entered(then, code.a));
    if (!evaluated || code.code != OpCode::call) return false;
    const std::string& function = definitions.functions[code.a];
    if (is_one_of(function, {"distance", "target_distance", "path_length"})) cause.add(hindrance(then));
    if (const auto name =
            function == "attribute" ? then.find(ReportKind::value, code.b, *evaluated) : std::nullopt) {
      const auto who = code.c == no_index ? std::nullopt : then.find(ReportKind::value, code.c, *evaluated);
      cause.add(attribute_story(
          then, then.notes[*name].logged,
          who ? agent_named(definitions, then.sensed(), then.notes[*who].logged) : then.agent));
    }
    if (is_one_of(function, {"nearest_downed", "downed"}) &&
        std::ranges::all_of(definitions.archetypes,
                            [](const ArchetypeDef& each) { return each.traits.downed == 0; }))
      cause.add(then.blame(
          Blame::mistake, "Nobody can be downed, since no archetype in this level has a time under downed."));
    // With an argument, it is about another's senses.
    const bool lacks_target =
        function == "target_distance" && then.state.perceptions[then.agent].target() == nullptr;
    if (code.b == no_index && (lacks_target || is_one_of(function, {"alertness", "awareness", "target",
                                                                    "senses_target", "last_known"})))
      cause.add(sighting(then, no_index));
    if (const auto kind =
            code.c == no_index && is_one_of(function, {"heard", "heard_at", "heard_from", "since"})
                ? then.find(ReportKind::value, code.b, *evaluated)
                : std::nullopt)
      cause.add(hearing(then, then.notes[*kind].logged));
    return false;
  });
}

Cause Explainer::attribute_story(const Moment& then, const std::string& name, Index agent) {
  const Definitions& level = then.definitions();
  const Index index = index_by_id(level.rules.attributes, name);
  if (index == no_index || agent >= then.sensed().identities.size() ||
      !may_tell("attribute " + name, then, agent))
    return {};
  const AttributeDef& def = level.rules.attributes[index];
  const float most = level.archetypes[then.sensed().identities[agent].archetype].traits.most[index];
  const std::string recovery = def.regeneration == 0 ? ""
                                                     : fmt::format(", and gains {} a second by itself",
                                                                   format_number(def.regeneration));
  return then.blame(
      Blame::obstacle,
      fmt::format("The {} of {} is {:.1f} of {}. It starts at {}{}.", name,
                  name_of_agent(level, then.sensed(), agent), then.sensed().vitals[agent].attributes[index],
                  format_number(most), format_number(std::min(def.start, most)), recovery),
      IdIndex(project_, settings_of(project_, attribute_table_type.of)).find(name));
}

Cause Explainer::never_written(const Moment& then, Index slot, std::size_t note) {
  const std::string& key = then.brain().keys[slot].name;
  const std::vector<Index> writers = writers_of(then, slot);
  const BrainReport& read = then.notes[note];
  Handle declaration = Handle::none;
  for (const Blackboard::Name& name : then.level->sources.brains[then.archetype().brain].keys.names) {
    if (name.slot == slot && name.declaration != Handle::none) declaration = name.declaration;
  }
  Cause cause = then.blame(
      writers.empty() && declaration == Handle::none ? Blame::mistake : Blame::decision,
      fmt::format("The key {} has never been written, so it {}.{}", key,
                  read.value.kind == ValueKind::unset ? "has no value" : "is still " + value_text(read),
                  writers.empty() ? " Nothing in this brain writes it." : ""),
      declaration);
  for (const Index writer : writers)
    cause.add(then.cause(fmt::format("{} would write it.", title(then, writer)), then.element(writer))
                  .add(not_active(then, writer)));
  return cause;
}

Cause Explainer::key_story(const Moment& then, Index slot, std::size_t note) {
  const std::string& key = then.brain().keys[slot].name;
  const Moment* writing = &then;
  auto write = then.find(ReportKind::write, slot, note);
  if (!write) {
    writing = moments_.witness(then.name, moments_.last_write(then.name, key, then.step() - 1));
    if (writing != nullptr) {
      const std::vector<KeyDef>& keys = writing->brain().keys;
      write = writing->find(ReportKind::write,
                            static_cast<Index>(std::ranges::find(keys, key, &KeyDef::name) - keys.begin()));
    }
  }
  if (!write) {
    if (!may_tell("key " + key, then, 0)) return {};
    const bool is_set_by_hand = then.sensed().key_writes[then.state.minds[then.agent].first_key + slot] > 1;
    return is_set_by_hand ? then.cause(fmt::format(
                                "The key {} was set in the debugger, or before the recording begins.", key))
                          : never_written(then, slot, note);
  }
  if (!may_tell("key " + key, *writing, static_cast<Index>(*write))) return {};

  // A script's assignment is reported straight after its write, and a node's result after that of its port.
  const std::span<const BrainReport> later = std::span(writing->notes).subspan(*write + 1);
  const Op* script = !later.empty() && later[0].kind == ReportKind::value
                         ? &writing->definitions().code[later[0].subject]
                         : nullptr;
  if (script != nullptr && script->code == OpCode::initialise) return never_written(then, slot, note);
  const bool is_assigned = script != nullptr && script->code == OpCode::assign;
  const auto node = std::ranges::find_if(
      later, [&](const BrainReport& each) { return each.part < writing->brain().first_state(); });
  const Index author = is_assigned           ? owner_of(*writing, later[0].subject)
                       : node != later.end() ? node->part
                                             : no_index;
  Cause cause = writing->cause(fmt::format("The key {} was set to {} at {}", key,
                                           value_text(writing->notes[*write]), time_text(writing->step())));
  if (author != no_index) {
    cause.text += ", by " + title(*writing, author);
    cause.element = writing->element(author);
  }
  if (is_assigned && author >= writing->brain().first_state())
    cause.text += ": " + script_text(writing->definitions(), writing->brain(), later[0].subject);
  cause.text += '.';
  // A counter would lead back through each of its own writes.
  const auto reads_itself = [&](Index op) {
    return writing->definitions().code[op].code == OpCode::key &&
           writing->definitions().code[op].a == script->a;
  };
  if (is_assigned && !any_op(writing->definitions(), script->b, reads_itself))
    add_background(cause, *writing, script->b, *write);
  return cause;
}

}  // namespace skulk
