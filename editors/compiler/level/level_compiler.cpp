#include "editors/compiler/level/level_compiler.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/assets/animation_lookup.h"
#include "core/assets/archetype_rows.h"
#include "core/assets/level_types.h"
#include "core/assets/project_types.h"
#include "editors/compiler/brains/port_compiler.h"
#include "editors/compiler/level/animation_binding.h"
#include "editors/compiler/level/animation_check.h"
#include "editors/compiler/level/archetypes.h"
#include "editors/compiler/level/cinematics_compiler.h"
#include "editors/compiler/level/prop_compiler.h"
#include "editors/compiler/level/table_compiler.h"
#include "editors/compiler/project/property_check.h"

namespace skulk {
namespace {

class LevelCompiler {
 public:
  LevelCompiler(Report& report, Handle level, const NodeLibrary& library, ModelLibrary& models,
                LevelOptions options)
      : level_(level),
        options_(options),
        report_(report),
        project_(report.project),
        library_(library),
        models_(models),
        objects_(objects_of(project_, level)),
        object_ids_(project_, objects_),
        archetypes_(project_),
        // The brains of a prefab's agents name the objects of whichever level it is placed in.
        brain_options_{project_.document_of(level).kind == DocumentKind::prefab ? nullptr : &object_ids_,
                       options.is_for_play ? Severity::error : Severity::warning} {
    const Document* table = project_.document(archetype_file);
    const bool table_is_broken = table != nullptr && !report.readable(*table);
    // A level that is checked outside any project has no table to look in.
    const bool knows_archetypes = !table_is_broken && project_.document(project_file) != nullptr;
    check_element(report, level,
                  names_for(project_, level, object_ids_, knows_archetypes ? &archetypes_.ids : nullptr));
    check_unique_ids(report, objects_, object_ids_);
    check_unique_ids(report, archetypes_of(project_), archetypes_.ids);
  }

  CompiledLevel compile() {
    std::ranges::stable_sort(objects_, {}, [&](Handle handle) { return project_[handle].id(); });
    for (const Handle object : objects_) {
      add_place(project_[object]);
    }
    for (const Handle object : objects_) {
      if (const auto* type = dynamic_cast<const ActorType*>(project_.type_of(object)))
        add_actor(project_[object], *type);
      if (project_.type_of(object) == &spawner_type) add_spawner(project_[object]);
    }
    check_headcount();
    TableCompiler tables(
        project_, code_, rules_,
        [this](const Element& holder, const prop::Object& property) { return target_of(holder, property); });
    for (const Handle object : objects_) {
      cinematics_.add(object, [this](std::string_view id) { return archetype_index(id); });
      tables.add(project_[object]);
    }
    cinematics_.add_level(project_[level_]);
    for (const Handle object : objects_) add_attachment(object);
    add_wires();
    definitions().daylight = project_[level_][level_type.daylight];
    definitions().day_cycle = {project_[level_][level_type.start_hour],
                               project_[level_][level_type.day_seconds]};
    if (const BrainRecipe recipe = BrainRecipe::of_level(report_, level_); recipe.chart != Handle::none)
      add_bodiless(Role::level, level_, brain_index(recipe));
    if (options_.is_for_play) add_spare_archetypes();
    if (options_.playtest != Handle::none) add_playtest();
    for (const BrainSources& brain : result_.sources.brains) rules_.add_spare_tags(brain.tags);
    // A text that is made in Play may be any object's id.
    if (std::ranges::any_of(definitions().brains,
                            [](const BrainDef& brain) { return brain.text_count > 0; })) {
      for (const std::string_view id : object_ids_.ids()) code_.text(id);
    }
    for (const std::string_view id : object_ids_.ids()) {
      give_meaning(result_.sources.objects[std::string(id)] = {std::string(id)});
      result_.sources.elements.emplace(id, object_ids_.find(id));
    }
    for (const InternedName& text : definitions().texts) give_spawned_meaning(text.text);
    for (InternedName& text : definitions().texts) text = result_.sources.meaning_of(text.text);
    return std::move(result_);
  }

 private:
  Definitions& definitions() { return result_.definitions; }

  void check_headcount() {
    std::size_t count = definitions().actors.size();
    for (const WaveDef& wave : definitions().waves) count += wave.count;
    if (count > max_level_agents)
      report_.error(level_,
                    "the level has {} agents with its waves, over the limit of {}; use fewer, and let the "
                    "spawners repeat",
                    count, max_level_agents);
  }

  Index index_of(Handle handle) const {
    const auto found = indices_.find(handle);
    return found == indices_.end() ? no_index : found->second;
  }

  template <class Def>
  void add(std::vector<Def>& list, Handle source, Def def) {
    indices_[source] = size_of(list);
    list.push_back(std::move(def));
  }

  /// no_index unless the property names an object of the right type.
  Index target_of(const Element& element, const prop::Object& property) const {
    const Handle target = object_ids_.find(element[property]);
    return target != Handle::none && project_[target].tag == property.facts.of ? index_of(target) : no_index;
  }

  Duty duty_of(const Element& element, const WalkerType& type) const {
    return {target_of(element, type.route), target_of(element, type.leash),
            target_of(element, type.territory)};
  }

  void add_place(const Element& element) {
    const TypeDecl* type = project_.type_of(element.handle);
    if (type == &route_type) add_route(element);
    if (type == &leash_type) {
      add(definitions().leashes, element.handle, {element[leash_type.position], element[leash_type.radius]});
      result_.sources.leashes.push_back(element.handle);
    }
    if (type == &zone_type) {
      add(definitions().zones, element.handle, zone_type.prism(project_.elements(), element));
      definitions().zone_rules.push_back(
          compile_zone_rule(element, definitions().zones.back(), rules_, code_));
    }
    if (auto spot = compile_spot(project_, element.handle, rules_, code_))
      definitions().spots.push_back(std::move(*spot));
    if (auto prop = compile_prop(project_, element.handle, rules_, code_)) {
      if (type == &light_type)
        definitions().lamps.push_back(
            {size_of(definitions().props), element[light_type.radius], element[light_type.brightness]});
      add(definitions().props, element.handle, std::move(*prop));
      result_.sources.props.push_back(element.handle);
    }
  }

  void add_wires() {
    std::vector<WireDef>& wires = definitions().wires;
    for (const Handle object : objects_) {
      if (project_.type_of(object) == &wire_type)
        wires.push_back(compile_wire(report_, object, object_ids_, code_));
    }
    std::ranges::stable_sort(wires, {}, &WireDef::from);
    for (ZoneRule& rule : definitions().zone_rules)
      rule.is_watched = project_[level_].text(level_type.chart.name) ||
                                std::ranges::binary_search(wires, rule.id, {}, &WireDef::from)
                            ? 1
                            : 0;
  }

  void add_bodiless(Role role, Handle source, Index brain) {
    const std::string name = role == Role::level ? "#level" : "#playtest";
    definitions().actors.push_back(
        {.id = name, .archetype = size_of(definitions().archetypes), .role = role});
    definitions().archetypes.push_back(
        {.id = name, .brain = brain, .traits = rules_.traits_of(Handle::none)});
    result_.sources.actors.push_back(source);
  }

  /// For inputs to spawn. One whose brain does not suit this level is left out in silence.
  void add_spare_archetypes() {
    const Index sound_brains = size_of(definitions().brains);
    std::set<Index> broken;
    for (const std::string_view id : archetypes_.ids.ids()) {
      if (indices_.contains(archetypes_.ids.find(id)) || id == player_word) continue;
      Diagnostics earlier = std::exchange(report_.diagnostics, {});
      const Index added = archetype_index(id);
      ArchetypeDef& archetype = definitions().archetypes[added];
      if (has_errors(std::exchange(report_.diagnostics, std::move(earlier))) &&
          archetype.brain >= sound_brains)
        broken.insert(archetype.brain);
      if (broken.contains(archetype.brain)) archetype.id.clear();
    }
  }

  void add_playtest() {
    CompiledPlaytest& playtest =
        result_.playtest.emplace(CompiledPlaytest{options_.playtest, size_of(definitions().actors)});
    definitions().brains.push_back(compile_playtest(report_, playtest, object_ids_, archetypes_.ids, code_));
    result_.sources.brains.emplace_back();
    add_bodiless(Role::playtest, playtest.root, size_of(definitions().brains) - 1);
  }

  void add_route(const Element& element) {
    const RoutePointType& type = route_point_type;
    RouteDef route{std::string(element.id()), element[route_type.mode]};
    for (const Handle handle : points_in(project_.elements(), element)) {
      const Element& point = project_[handle];
      const std::string action(trim(point[type.action]));
      route.points.push_back(
          {.position = point[type.position],
           .wait = point[type.wait],
           .has_facing = static_cast<std::uint8_t>(point.given(type.facing).has_value()),
           .facing = point[type.facing],
           .looks_around = static_cast<std::uint8_t>(lower_case(action) == look_around_action),
           .action = action.empty() ? no_index : code_.text(action)});
    }
    add(definitions().routes, element.handle, std::move(route));
  }

  void add_actor(const Element& element, const ActorType& type) {
    const bool is_player = &type == &player_type;
    ActorDef actor{.id = std::string(element.id()),
                   .archetype = is_player ? add_player_archetype(element)
                                          : archetype_index(element[agent_type.archetype]),
                   .position = element[type.position],
                   .yaw = type.yaw(element),
                   .duty = duty_of(element, type),
                   .role = is_player ? Role::player : Role::agent};
    code_.text(actor.id);
    if (actor.archetype != no_index) actor.archetype = variant_for(element, actor.archetype);
    if (!is_player) actor.keys = overrides_of(element.handle, actor.archetype, true);
    if (actor.duty.route != no_index && element[type.start] == RouteStart::nearest) {
      const std::vector<RoutePointDef>& points = definitions().routes[actor.duty.route].points;
      const auto nearest = std::ranges::min_element(points, {}, [&](const RoutePointDef& point) {
        return glm::distance(point.position, actor.position);
      });
      actor.first_point = static_cast<Index>(nearest - points.begin());
    }
    add(definitions().actors, element.handle, std::move(actor));
    result_.sources.actors.push_back(element.handle);
  }

  void add_spawner(const Element& element) {
    const SpawnerType& type = spawner_type;
    const std::vector<Handle> waves = children_of(project_, element.handle, wave_type);
    add(definitions().spawners, element.handle,
        {.id = std::string(element.id()),
         .position = element[type.position],
         .yaw = type.yaw(element),
         .radius = element[type.radius],
         .trigger = target_of(element, type.trigger),
         .duty = duty_of(element, type),
         .first_wave = size_of(definitions().waves),
         .wave_count = size_of(waves),
         .text = code_.text(element.id()),
         .waits_for_signal = static_cast<std::uint8_t>(element[type.waits]),
         .is_out_of_sight = static_cast<std::uint8_t>(element[type.out_of_sight]),
         .most_alive =
             element.given(type.most_alive) ? static_cast<Index>(element[type.most_alive]) : no_index,
         .rounds = element[type.repeats] < 0 ? no_index : static_cast<Index>(element[type.repeats]) + 1});
    result_.sources.spawners.push_back(element.handle);
    for (const Handle handle : waves) {
      const Element& wave = project_[handle];
      definitions().waves.push_back({.archetype = archetype_index(wave[wave_type.archetype]),
                                     .count = static_cast<Index>(wave[wave_type.count]),
                                     .cue = wave_type.cue(wave),
                                     .delay = steps_in(wave[wave_type.after]),
                                     .interval = wave[wave_type.interval]});
      // Its waves may have different brains, and then none need have every key.
      definitions().waves.back().keys =
          overrides_of(element.handle, definitions().waves.back().archetype, waves.size() == 1);
    }
  }

  Index add_player_archetype(const Element& player) {
    ArchetypeDef archetype = archetypes_.of(player.handle);
    const Handle row = archetypes_.ids.find(archetype_id_of(project_, player));
    BrainRecipe recipe = row == Handle::none ? BrainRecipe() : BrainRecipe::of_archetype(report_, row);
    if (recipe.tree == Handle::none) recipe.default_node = library_.find("FollowRoute");
    archetype.brain = brain_index(recipe);
    if (row != Handle::none) {
      for (const Handle giver : lineage_of(project_, row)) check_row(report_, giver, archetypes_.ids);
      archetype.keys = compile_overrides(report_, row, result_.sources.brains[archetype.brain].keys, code_);
    }
    const Index index = add_archetype(std::move(archetype), row);
    ArchetypeTraits& traits = definitions().archetypes[index].traits;
    traits.tags |= player_tag;
    traits.is_invulnerable = player[player_type.invulnerable] ? 1 : 0;
    return index;
  }

  /// An archetype for agents that override some of their row. Those that do so alike share one, as they must
  /// to share a path.
  Index variant_for(const Element& agent, Index usual) {
    BodyOverrides overrides = body_overrides(agent);
    if (overrides.empty()) return usual;
    const auto [known, is_new] = variants_.try_emplace({usual, std::move(overrides)});
    if (is_new) known->second = add_variant(agent, usual);
    return known->second;
  }

  Index add_variant(const Element& agent, Index usual) {
    ArchetypeDef archetype = archetypes_.of(agent.handle);
    archetype.brain = definitions().archetypes[usual].brain;
    archetype.keys = definitions().archetypes[usual].keys;
    if (agent.text(agent_type.body.animation.name) || agent.text(agent_type.body.wears.name))
      check_animation_binding(report_, agent.handle, result_.sources.brains[archetype.brain], models_);
    return add_archetype(std::move(archetype), agent.handle);
  }

  /// Gives it the traits and the animation that `holder` has, which may be Handle::none.
  Index add_archetype(ArchetypeDef archetype, Handle holder) {
    const Index index = size_of(definitions().archetypes);
    archetype.traits = rules_.traits_of(holder);
    const auto character =
        holder == Handle::none ? nullptr : models_.characters.get(project_, animation_for(project_, holder));
    if (character && !indices_.contains(character->root)) {
      check_animation(report_, character->root, models_);
      add(definitions().animations, character->root, character->def);
    }
    if (character && character->model) {
      const BrainRecipe recipe = BrainRecipe::of_director(project_, character->root);
      const Index director = recipe.chart == Handle::none ? no_index : brain_index(recipe);
      const std::vector<BrainSources>& brains = result_.sources.brains;
      archetype.animation_binding = cast(project_, *character, archetype.height, brains[archetype.brain],
                                         director == no_index ? nullptr : &brains[director]);
      archetype.animation_binding.animation = index_of(character->root);
      archetype.animation_binding.director = director;
      archetype.traits.dying =
          index_by_id(character->def.motions, with_inherited(project_, holder)[archetype_type.dying]);
      const Costume& costume = result_.sources.costumes[index] = {character, wears_of(project_, holder)};
      for (const Character::Held& held : character->held) {
        if (std::ranges::count(extras_in(costume.wears), character->def.sockets[held.socket].id) > 0)
          archetype.animation_binding.held.push_back(held.socket);
      }
      if (director != no_index) result_.sources.direct(index, archetype);
    }
    definitions().archetypes.push_back(std::move(archetype));
    return index;
  }

  void add_attachment(Handle object) {
    const Handle follower = follower_of(project_, object);
    const auto* type = dynamic_cast<const PlacedType*>(project_.type_of(object));
    if (follower == Handle::none || type == nullptr) return;
    const auto [kind, track] = cinematics_.place_of(object_ids_.find(project_[follower][type->follows]));
    const bool rides = kind == ObjectKind::track;
    const auto carrier = rides ? std::nullopt : carrier_of(report_, follower, object_ids_, models_);
    if (!carrier && !rides) return;
    const auto index_if = [&](bool is_that) { return is_that ? index_of(object) : no_index; };
    definitions().attachments.push_back(
        {carrier ? index_of(carrier->first) : 0, carrier ? carrier->second : 0,
         (rides ? Mat4(1) : glm::inverse(type->frame(project_[follower]))) * type->frame(project_[object]),
         index_if(dynamic_cast<const ActorType*>(type) != nullptr), index_if(type == &leash_type),
         index_if(type == &spawner_type), rides ? track : no_index, std::string(project_[object].id())});
    if (options_.is_for_play && (rides || project_[follower][type->collides])) cinematics_.add_pieces(object);
    if (dynamic_cast<const PropType*>(type) != nullptr)
      definitions().props[index_of(object)].attachment = size_of(result_.sources.attachments);
    result_.sources.attachments.push_back(object);
  }

  Index archetype_index(std::string_view id) {
    const Handle row = archetypes_.ids.find(id);
    if (row == Handle::none || index_of(row) != no_index) return index_of(row);
    for (const Handle giver : lineage_of(project_, row)) check_row(report_, giver, archetypes_.ids);
    ArchetypeDef archetype = archetypes_[id];
    archetype.brain = brain_index(BrainRecipe::of_archetype(report_, row));
    archetype.keys = compile_overrides(report_, row, result_.sources.brains[archetype.brain].keys, code_);
    check_animation_binding(report_, row, result_.sources.brains[archetype.brain], models_);
    return indices_[row] = add_archetype(std::move(archetype), row);
  }

  Index brain_index(const BrainRecipe& recipe) {
    std::vector<BrainSources>& known = result_.sources.brains;
    if (const auto found = std::ranges::find(known, recipe, &BrainSources::recipe); found != known.end())
      return static_cast<Index>(found - known.begin());
    CompiledBrain compiled = compile_brain(report_, recipe, brain_options_, code_);
    definitions().brains.push_back(std::move(compiled.brain));
    known.push_back(std::move(compiled.sources));
    return size_of(known) - 1;
  }

  std::vector<KeyOverride> overrides_of(Handle holder, Index archetype, bool warns) {
    if (archetype == no_index) return {};
    return compile_overrides(report_, holder,
                             result_.sources.brains[definitions().archetypes[archetype].brain].keys, code_,
                             warns);
  }

  /// As in 'crypt#3'.
  void give_spawned_meaning(const std::string& text) {
    const std::size_t sign = text.find('#');
    const Handle spawner = sign == std::string::npos ? Handle::none : object_ids_.find(text.substr(0, sign));
    const double number = spawner == Handle::none ? 0 : parse_number(text.substr(sign + 1)).value_or(0);
    if (number >= 1 && number <= max_magnitude && project_.type_of(spawner) == &spawner_type)
      result_.sources.objects[text] = {.text = text,
                                       .meaning = Meaning::spawned,
                                       .index = index_of(spawner),
                                       .object = static_cast<Index>(number)};
  }

  void give_meaning(InternedName& text) const {
    const Handle object = object_ids_.find(text.text);
    const TypeDecl* type = project_.type_of(object);
    text.index = index_of(object);
    if (type == &route_type) {
      text.meaning = Meaning::route;
    } else if (const auto* position = type->find<prop::Position>()) {
      text.meaning = dynamic_cast<const ActorType*>(type) != nullptr ? Meaning::actor : Meaning::place;
      text.position = project_[object][*position];
      const std::vector<Handle>& carried = result_.sources.attachments;
      if (const auto found = std::ranges::find(carried, object);
          found != carried.end() && text.meaning == Meaning::place)
        text = {text.text, Meaning::attachment, static_cast<Index>(found - carried.begin())};
    }
    text.kind = type == &zone_type      ? ObjectKind::zone
                : type == &spawner_type ? ObjectKind::spawner
                                        : ObjectKind::other;
    if ((dynamic_cast<const PropType*>(type) != nullptr || type == &link_type) && indices_.contains(object))
      text.kind = ObjectKind::prop;
    if (!type->facts.traits.table.empty() && !type->facts.traits.commands.empty())
      text.kind = ObjectKind::mechanic;
    text.object = index_of(object);
    if (const auto place = cinematics_.place_of(object); place.second != no_index)
      std::tie(text.kind, text.object) = place;
    if (const std::vector<Vec3> line = line_of(project_.elements(), project_[object]);
        text.meaning == Meaning::none && !line.empty())
      text.position = std::accumulate(line.begin(), line.end(), Vec3(0)) / static_cast<float>(line.size());
  }

  Handle level_;
  LevelOptions options_;
  Report& report_;
  const Project& project_;
  const NodeLibrary& library_;
  ModelLibrary& models_;
  std::vector<Handle> objects_;
  IdIndex object_ids_;
  Archetypes archetypes_;
  BrainOptions brain_options_;
  CompiledLevel result_;
  std::map<std::pair<Index, BodyOverrides>, Index> variants_;
  CodeBuilder code_{result_.definitions};
  RulesCompiler rules_{report_, code_};
  CinematicsCompiler cinematics_{report_, code_, object_ids_, models_};
  std::unordered_map<Handle, Index> indices_;  ///< Of each compiled element, in the array for its kind.
};

}  // namespace

CompiledLevel compile_level(Report& report, Handle level, const NodeLibrary& library, ModelLibrary& models,
                            LevelOptions options) {
  return LevelCompiler(report, level, library, models, options).compile();
}

void add_geometry(Definitions& definitions, std::span<const Solid> solids, std::vector<NavData> navmeshes) {
  std::map<const Mesh*, Index> meshes;
  for (const Solid& solid : solids) {
    const auto [entry, is_new] = meshes.emplace(solid.mesh.get(), size_of(definitions.meshes));
    if (is_new)
      definitions.meshes.push_back({.positions = solid.mesh->positions,
                                    .triangles = solid.mesh->triangles,
                                    .bounds = solid.mesh->bounds,
                                    .two_sided = solid.mesh->two_sided});
    definitions.solids.push_back({entry->second, solid.transform});
  }
  definitions.navmeshes = std::move(navmeshes);
}

}  // namespace skulk
