#include "editors/compiler/level/rules_compiler.h"

#include "core/assets/archetype_rows.h"
#include "core/assets/lookup.h"
#include "editors/compiler/brains/query_compiler.h"
#include "editors/compiler/project/property_check.h"
#include "runtime/data/state/perception.h"
#include "runtime/data/state/world_command.h"
#include "runtime/mechanics/weapons/weapons.h"

namespace skulk {

namespace {

Curve curve_in(const Element& row, const prop::Plot& column) {
  return Curve::parse(row[column]).value_or(Curve());
}

std::uint8_t flag_in(const Element& element, const prop::Flag& flag) {
  return element[flag] ? 1 : 0;
}

void check_order(Report& report, const Element& row, const prop::Number& lower, const prop::Number& higher) {
  if (row[lower] > row[higher]) report.error(row.handle, "{} is above {}; lower it", lower.name, higher.name);
}

void check_attribute(Report& report, const Element& row) {
  const AttributeType& type = attribute_type;
  const Project& project = report.project;
  check_order(report, row, type.min, type.max);
  const std::string column = fmt::format("attribute.{}", row.id());
  const bool has_own_maximum = std::ranges::any_of(
      archetypes_of(project), [&](Handle each) { return project[each].text(column).has_value(); });
  if (const auto start = row.given(type.start);
      start && (*start < row[type.min] || (*start > row[type.max] && !has_own_maximum)))
    report.warning(row.handle, "its start of {} lies outside its range of {} to {}; change one of them",
                   format_number(*start), format_number(row[type.min]), format_number(row[type.max]));
}

}  // namespace

MovementDef compile_movement(const Element& row) {
  const MovementType& type = movement_type;
  return {row[type.speed_up],
          row[type.sneak_speed_up],
          row[type.sprint_speed_up],
          row[type.slow_down],
          row[type.air_slow_down],
          row[type.step_height],
          row[type.slope],
          row[type.jump_height],
          row[type.jump_seconds],
          row[type.jump_distance],
          row[type.least_jump],
          row[type.coyote_time],
          row[type.fall_speed],
          row[type.friction],
          row[type.drag],
          row[type.dash_speed],
          row[type.dash_seconds],
          row[type.hook_range],
          row[type.hook_speed],
          row[type.reel_speed],
          flag_in(row, type.walks),
          flag_in(row, type.side_on),
          flag_in(row, type.shadows)};
}

void check_rule_table(Report& report, const Document& table) {
  const Project& project = report.project;
  const std::vector<Handle>& rows = project[table.root()].children;
  check_element(report, table.root(), {});
  check_unique_ids(report, rows, IdIndex(project, rows));
  for (const Handle handle : rows) {
    const Element& row = project[handle];
    if (project.type_of(handle) == &attribute_type) check_attribute(report, row);
    if (project.type_of(handle) == &faction_type &&
        row.id().find_first_of(tag_separators) != std::string_view::npos)
      report.error(handle, "a faction's id is a tag, and so one word; rename it");
    if (project.type_of(handle) != &sense_type) continue;
    check_order(report, row, sense_type.calm_at, sense_type.suspicious_at);
    check_order(report, row, sense_type.suspicious_at, sense_type.alert_at);
    check_order(report, row, sense_type.doubtful_at, sense_type.alert_at);
  }
  if (project.type_of(table.root()) == &attribute_table_type && rows.size() > max_attributes)
    report.error(rows[max_attributes], "a project can have {} attributes; remove some", max_attributes);
}

RulesCompiler::RulesCompiler(Report& report, CodeBuilder& code)
    : report_(report), project_(report.project), code_(code), rules_(code.definitions().rules) {
  for (const std::string_view word : {footstep_stimulus, hurt_stimulus}) code.text(word);
  for (const std::string_view word : amiss_stimuli) code.text(word);
  for (const std::string_view word : input_words) code.text(word);

  add_attributes();
  add_senses();
  for (const Element* row : rows_of(effect_table_type)) {
    const EffectType& type = effect_type;
    rules_.effects.push_back({std::string(row->id()), index_by_id(rules_.attributes, (*row)[type.attribute]),
                              (*row)[type.change], (*row)[type.rate], (*row)[type.speed],
                              steps_in((*row)[type.seconds]), (*row)[type.colour]});
  }
  for (const Element* row : rows_of(line_table_type)) {
    const SpeechLineType& type = speech_line_type;
    rules_.lines.push_back({std::string(trim((*row)[type.topic])), (*row)[type.text],
                            sound_named((*row)[type.sound]), steps_in((*row)[type.seconds])});
    code.text(rules_.lines.back().topic);
  }
  for (const Element* row : rows_of(movement_table_type)) rules_.movements.push_back(compile_movement(*row));
  add_weapons();
  rows_of(faction_table_type);
  for (const Handle input : settings_of(project_, input_type.facts.tag))
    rules_.input_buffers.push_back(steps_in(project_[input][input_type.buffer]));
  // For a name that is no input's, which is a fault.
  if (rules_.input_buffers.empty()) rules_.input_buffers.push_back(0);
  rules_.inputs = setting_names(project_, input_type.facts.tag);
  rules_.inputs.resize(std::min(rules_.inputs.size(), max_inputs));
  for (const Handle kind : area_kinds_of(project_)) rules_.area_types.emplace_back(project_[kind].id());
  for (const Document& document : project_.documents()) {
    if (document.kind != DocumentKind::query || !report.readable(document)) continue;
    if (auto query = compile_shared_query(report, document.root(), code); query && !has_code(*query))
      rules_.queries.push_back(std::move(*query));
  }
}

std::vector<const Element*> RulesCompiler::rows_of(const TableType& table) {
  std::vector<const Element*> rows;
  if (const Document* document = project_.document(table.path);
      document != nullptr && report_.readable(*document))
    check_rule_table(report_, *document);
  for (const Handle row : settings_of(project_, table.of)) rows.push_back(&project_[row]);
  return rows;
}

void RulesCompiler::add_attributes() {
  const AttributeType& type = attribute_type;
  for (const Element* each : rows_of(attribute_table_type)) {
    const Element& row = *each;
    if (rules_.attributes.size() == max_attributes) break;
    rules_.attributes.push_back({std::string(row.id()), row[type.min], row[type.max],
                                 row.given(type.start).value_or(max_magnitude), row[type.regeneration],
                                 steps_in(row[type.delay]), row[type.colour], flag_in(row, type.vital),
                                 flag_in(row, type.meter)});
  }
}

void RulesCompiler::add_senses() {
  const SenseType& type = sense_type;
  for (const Element* each : rows_of(sense_table_type)) {
    const Element& row = *each;
    code_.definitions().senses.push_back({tags_of(row.handle, row[type.notices]),
                                          row[type.range],
                                          row[type.focus] / 2,
                                          row[type.periphery] / 2,
                                          row[type.periphery_gain],
                                          row[type.dark_range],
                                          row[type.close],
                                          row[type.hearing],
                                          row[type.wall_muffling],
                                          row[type.presence],
                                          curve_in(row, type.rise),
                                          curve_in(row, type.decay),
                                          {row[type.suspicious_at], row[type.calm_at]},
                                          {row[type.alert_at], row[type.doubtful_at]},
                                          steps_in(row[type.memory]),
                                          row[type.nearness],
                                          row[type.loyalty],
                                          flag_in(row, type.spots_amiss),
                                          row[type.shares]});
    if (row[type.shares] > 0) code_.text(squad_target_stimulus);
  }
}

void RulesCompiler::add_weapons() {
  const WeaponType& type = weapon_type;
  for (const Element* each : rows_of(weapon_table_type)) {
    const Element& row = *each;
    for (const std::string_view word : weapon_stimuli) code_.text(word);
    const Index named = index_by_id(rules_.attributes, row[type.attribute]);
    weapons.edit(code_.definitions())
        .push_back({.id = code_.text(row.id()),
                    .kind = row[type.kind],
                    .damage = row[type.damage],
                    .attribute = named != no_index || rules_.attributes.empty() ? named : 0,
                    .effect = effect_named(row[type.effect]),
                    .range = row[type.range],
                    .speed = row[type.speed],
                    .spread = row[type.spread] / 2,
                    .pellets = static_cast<std::uint8_t>(row[type.pellets]),
                    .burst = static_cast<Index>(row[type.burst]),
                    .interval = steps_in(row[type.interval]),
                    .cooldown = steps_in(row[type.cooldown]),
                    .magazine = static_cast<Index>(row[type.magazine]),
                    .spare = row.given(type.spare) ? static_cast<Index>(row[type.spare]) : endless_rounds,
                    .reload = steps_in(row[type.reload]),
                    .blast = row[type.blast],
                    .fuse = steps_in(row[type.fuse]),
                    .noise = row[type.noise],
                    .near_miss = row[type.near_miss],
                    .hurts_friends = flag_in(row, type.friendly_fire),
                    .colour = row[type.colour],
                    .sound = sound_named(row[type.sound])});
  }
}

void RulesCompiler::take_sides(Handle holder, const Element& row, ArchetypeTraits& traits) {
  std::vector<SenseDef>& senses = code_.definitions().senses;
  const std::string& name = row[archetype_type.body.faction];
  const Handle faction = name.empty()
                             ? Handle::none
                             : IdIndex(project_, settings_of(project_, faction_table_type.of)).find(name);
  traits.friends = traits.tags;
  traits.enemies = traits.senses != no_index ? senses[traits.senses].notices : 0;
  if (faction == Handle::none) return;
  traits.friends = tags_of(holder, name) | tags_of(faction, project_[faction][faction_type.allies]);
  traits.tags |= tags_of(holder, name);
  const Tags enemies = tags_of(faction, project_[faction][faction_type.enemies]);
  // The default of noticing the player would turn its own companions on it.
  const bool names_more =
      traits.senses != no_index &&
      project_[settings_of(project_, sense_table_type.of)[traits.senses]].given(sense_type.notices);
  traits.enemies = enemies | (names_more ? traits.enemies : 0);
  if (traits.senses == no_index) return;
  const auto [own, is_new] = faction_senses_.try_emplace({traits.senses, traits.enemies}, size_of(senses));
  if (is_new) senses.emplace_back(SenseDef(senses[traits.senses])).notices = traits.enemies;
  traits.senses = own->second;
}

void RulesCompiler::add_spare_tags(const std::set<std::string>& words) {
  for (const std::string& word : words) {
    if (rules_.tag(word) == 0 && rules_.tags.size() < max_tags) rules_.tags.push_back(word);
  }
}

Tags RulesCompiler::tags_of(Handle holder, std::string_view words) {
  Tags tags = 0;
  for (const std::string_view word : split(words, tag_separators)) {
    if (rules_.tag(word) == 0 && rules_.tags.size() < max_tags) rules_.tags.emplace_back(word);
    if (rules_.tag(word) == 0)
      report_.error(holder, "a level can use {} tags, and {} is one more; use fewer", max_tags,
                    in_quotes(word));
    tags |= rules_.tag(word);
  }
  return tags;
}

ArchetypeTraits RulesCompiler::traits_of(Handle holder) {
  const ArchetypeType& type = archetype_type;
  const Element row = holder == Handle::none ? Element() : with_inherited(project_, holder);
  const auto row_of = [&](const prop::Setting& column) {
    const std::vector<std::string> names = setting_names(project_, column.facts.of);
    const auto own = std::ranges::find(names, row[column]);
    return own == names.end() || own->empty() ? no_index : static_cast<Index>(own - names.begin());
  };
  ArchetypeTraits traits{
      .tags = tags_of(holder, row[type.body.tags]),
      .senses = row_of(type.body.senses),
      .squad = code_.text(trim(row[type.body.squad])),
      .aura = effect_named(row[type.aura]),
      .aura_radius = row[type.aura_radius],
      .aura_targets = tags_of(holder, row[type.aura_targets]),
      .footsteps = row[type.footsteps],
      .crouch_height = row[type.crouch_height],
      .opens_doors = flag_in(row, type.opens_doors),
      .is_solid = flag_in(row, type.solid),
      .patience = steps_in(row[type.patience]),
      .crowd_cost = row[type.crowd_cost],
      .priority = static_cast<std::int16_t>(row[type.avoidance_priority]),
      .separation = {row[type.personal_space], row[type.acceptance_angle], row[type.weight_radius]},
      .movement = row_of(type.movement),
      .rank = static_cast<Index>(row[type.body.rank]),
      .downed = steps_in(row[type.downed]),
      .corpse = steps_in(row[type.corpse])};
  if (traits.downed > 0) code_.text(downed_stimulus);
  if (traits.corpse > 0) code_.text(corpse_stimulus);
  take_sides(holder, row, traits);
  std::ranges::transform(rules_.attributes, traits.most.begin(), &AttributeDef::most);
  for (const Attribute& cell : row.attributes) {
    if (!cell.name.starts_with(attribute_column_prefix)) continue;
    const std::string name = lower_case(cell.name.substr(attribute_column_prefix.size()));
    const auto attribute = std::ranges::find(rules_.attributes, name,
                                             [](const AttributeDef& each) { return lower_case(each.id); });
    const auto most = attribute_type.max.parse(cell.value);
    if (attribute == rules_.attributes.end()) {
      report_.warning(holder, "there is no attribute {}; add it to {}, or remove the value", in_quotes(name),
                      attribute_table_type.path);
    } else if (!most) {
      report_.error(holder, "{}: {}", cell.name, most.error());
    } else {
      traits.most[static_cast<std::size_t>(attribute - rules_.attributes.begin())] =
          static_cast<float>(std::get<double>(*most));
    }
  }
  return traits;
}

}  // namespace skulk
