#include "editors/compiler/models/character_compiler.h"

#include <deque>

#include "core/assets/animation_lookup.h"
#include "core/assets/lookup.h"
#include "core/base/archive.h"
#include "editors/compiler/models/clip_baker.h"
#include "editors/compiler/models/clip_edits.h"
#include "editors/compiler/models/foot_keys.h"
#include "editors/compiler/models/level_geometry.h"
#include "editors/compiler/models/model_library.h"
#include "editors/compiler/models/motion_compiler.h"

namespace skulk {

namespace {

/// no_joint if the property names none, and also, with the reason reported, if the model lacks it.
Joint joint_in(Report& report, Handle holder, const prop::Member& property, const Model& model) {
  const std::string name = report.project[holder][property];
  const Joint joint = joint_named(model, name);
  if (joint != no_joint || name.empty()) return joint;
  const std::vector<std::string_view> names(model.skeleton.names.begin(), model.skeleton.names.end());
  report.error(holder, "the skeleton has no joint {}; {}", in_quotes(name),
               suggest(name, names, "name one that it has"));
  return no_joint;
}

class CharacterCompiler {
 public:
  CharacterCompiler(const Project& project, Handle root, ModelLibrary& models,
                    CharacterLibrary::BakedTakes& baked)
      : project_(project),
        root_(project[root]),
        models_(models),
        baked_(baked),
        earlier_(std::exchange(baked, {})),
        report_(project) {}

  Character compile() {
    character_.root = root_.handle;
    character_.model = load(root_.handle);
    if (character_.model) {
      def_.skeleton = character_.model->skeleton;
      def_.space = compose({}, {}, Vec3(root_[animation_type.scale])) * animation_type.standing(root_);
      rest_ = def_.skeleton.model_of(def_.skeleton.rest, def_.space);
      add_looks();
      add_parameters();
      add_sources();
      for (const Handle clip : own(clip_type)) add_clip(project_[clip]);
      for (const Handle leg : own(leg_type, max_legs)) add_leg(leg);
      def_.lean = root_[animation_type.lean];
      compile_motions(report_, character_);
      bake_foot_keys(def_);
      add_layers();
      add_look();
      for (const Handle socket : own(socket_type)) add_socket(project_[socket]);
    }
    character_.problems = report_.finish();
    return std::move(character_);
  }

 private:
  struct Source {
    std::shared_ptr<const Model> model;
    std::optional<Retargeter> retargeter;
    BoneMap map;
    std::uint64_t stamp = 0;
  };

  std::vector<Handle> own(const TypeDecl& type, std::size_t most = ~std::size_t{0}) {
    std::vector<Handle> members = children_of(project_, root_.handle, type);
    if (members.size() > most)
      report_.error(members[most], "an animation can have {} of these; remove some", most);
    members.resize(std::min(members.size(), most));
    return members;
  }

  [[nodiscard]] const Model& model() const { return *character_.model; }

  std::shared_ptr<const Model> load(Handle holder, Purpose purpose = Purpose::character) {
    const std::string file = project_[holder][animation_type.model];
    auto loaded = models_.model(file, purpose);
    if (loaded)
      std::ranges::move(model_warnings(*loaded, file, holder), std::back_inserter(report_.diagnostics));
    // A missing file is reported as any other is.
    std::error_code missing;
    if (const ImportError* error = models_.error(file, purpose);
        error != nullptr && is_regular_file(project_.folder() / file, missing))
      report_.error(holder, "{}: {}", file, error->message);
    return loaded;
  }

  void check_among(Handle holder, const prop::Member& property, const std::vector<std::string_view>& names) {
    const std::string name = project_[holder][property];
    if (!name.empty() && std::ranges::count(names, name) == 0)
      report_.error(holder, "the model has no {} {}; {}", property.facts.of, in_quotes(name),
                    suggest(name, names, "name one that it has"));
  }

  void add_looks() {
    std::vector<std::string_view> materials;
    for (const Model::Material& material : model().materials) materials.emplace_back(material.name);
    check_among(root_.handle, animation_type.tint, materials);
    character_.tint = root_[animation_type.tint];
    for (const Handle extra : own(extra_type)) {
      check_among(extra, extra_type.part, {def_.skeleton.names.begin(), def_.skeleton.names.end()});
      character_.extras.insert(project_[extra][extra_type.part]);
    }
    const auto given = root_.given(animation_type.height);
    def_.height = std::max(given ? *given : skinned_bounds(character_, rest_, "").size().y, 0.01F);
  }

  void add_parameters() {
    for (const Handle handle : own(parameter_type, max_parameters)) {
      const Element& element = project_[handle];
      const float smoothing = element[parameter_type.smoothing];
      def_.parameters.push_back({std::string(element.id()), element[parameter_type.from],
                                 element[parameter_type.value],
                                 smoothing > 0 ? 1 - portable::exp(-step_seconds / smoothing) : 1});
    }
  }

  RetargetFixes fixes_of(Handle source) {
    RetargetFixes fixes;
    for (const Handle turn : children_of(project_, source, rest_turn_type)) {
      fixes.rest_turns.resize(def_.skeleton.size(), Vec3(0));
      if (const Joint joint = joint_in(report_, turn, rest_turn_type.joint, model()); joint != no_joint)
        fixes.rest_turns[joint] = project_[turn][rest_turn_type.rotation];
    }
    for (const Side side : {Side::left, Side::right}) {
      if (const auto leg = limb_of(model(), {"foot", side}); leg && project_[source][source_type.foot_goals])
        fixes.legs.push_back(*leg);
      if (const auto arm = limb_of(model(), {"hand", side}); arm && project_[source][source_type.hand_goals])
        fixes.arms.push_back(*arm);
    }
    if ((project_[source][source_type.foot_goals] && fixes.legs.empty()) ||
        (project_[source][source_type.hand_goals] && fixes.arms.empty()))
      report_.warning(source,
                      "no joints of the character are named like those of an arm or a leg, so a goal does "
                      "nothing; turn it off");
    return fixes;
  }

  void add_sources() {
    sources_.emplace_back().model = character_.model;
    for (const Handle handle : own(source_type)) {
      Source& source = sources_.emplace_back();
      source.model = load(handle);
      if (!source.model) continue;
      source.map = bone_map_of(report_, handle, model(), *source.model);
      const Mat4 space = source_type.standing(project_[handle]);
      const RetargetFixes fixes = fixes_of(handle);
      source.retargeter.emplace(PlacedSkeleton{source.model->skeleton, space},
                                PlacedSkeleton{model().skeleton, def_.space}, source.map, fixes);
      source.stamp = hash_of(source.map, hash_of(std::array{space, def_.space},
                                                 hash_bytes(project_[handle][source_type.model])));
      source.stamp = hash_of(fixes.rest_turns,
                             hash_of(std::array{size_of(fixes.legs), size_of(fixes.arms)}, source.stamp));
      character_.sources.push_back({handle, source.model, (*source.retargeter)(source.model->skeleton.rest)});
    }
  }

  void add_clip(const Element& element) {
    const Index index = member_index(report_, element.handle, clip_type.source, own(source_type));
    const Source& source = sources_[index == no_index ? 0 : index + 1];
    if (!source.model || (index == no_index && element.text(clip_type.source.name))) return;
    const std::string name = element.given(clip_type.take).value_or(std::string(element.id()));
    const Take* take = find_take(source.model->takes, name);
    if (take == nullptr) {
      std::vector<std::string_view> names;
      for (const Take& each : source.model->takes) names.push_back(each.short_name());
      return report_.error(element.handle, "its file has no clip {}; {}", in_quotes(name),
                           suggest(name, names, "choose one under Name in the file"));
    }
    const auto is_mapped = [&](const Track& track) {
      return std::ranges::count(source.map, track.joint) > 0;
    };
    if (source.retargeter && std::ranges::none_of(take->tracks, is_mapped))
      return report_.error(element.handle,
                           "it is for another skeleton, and none of the joints that it moves is paired with "
                           "one of this; pair them in its source's bone map");

    const std::uint64_t key = hash_bytes(take->name, source.stamp);
    std::shared_ptr<const ClipDef>& baked = baked_[key];
    if (!baked) baked = earlier_[key];
    const std::size_t most_frames = room_ / def_.skeleton.size();
    if (auto fresh = baked ? std::nullopt
                           : bake_clip(*take, source.model->skeleton,
                                       source.retargeter ? &*source.retargeter : nullptr, most_frames))
      baked = std::make_shared<ClipDef>(std::move(*fresh));
    if (!baked || baked->frames.size() > room_) {
      room_ = 0;
      return report_.error(
          element.handle,
          "with it, the clips have more than {} keys of all joints together; remove some, or shorten them",
          max_baked_transforms);
    }
    room_ -= baked->frames.size();
    def_.clips.push_back(edited(*baked, element));
    character_.clips.push_back(element.handle);
  }

  ClipDef edited(const ClipDef& whole, const Element& element) {
    const float start = element[clip_type.start];
    const float end = element.given(clip_type.end).value_or(infinity);
    if (start > std::min(end, whole.duration()) + 0.001F)
      report_.warning(element.handle,
                      "it starts at {} s, after its end at {} s, so only one frame is left; lower Start",
                      format_number(start), format_number(std::min(end, whole.duration())));
    ClipDef clip = start > 0 || end < whole.duration() ? trimmed(whole, start, end) : whole;
    const PlacedSkeleton placed{def_.skeleton, def_.space};
    if (element[clip_type.reverse]) reverse_clip(clip);
    if (element[clip_type.mirror]) mirror_clip(clip, placed);
    const Joint named = joint_in(report_, root_.handle, animation_type.root, model());
    extract_root_motion(clip, placed, named != no_joint ? named : root_joint(),
                        element[clip_type.root_motion]);
    close_loop(clip, element[clip_type.close_loop]);
    hold_last_frame(clip, element[clip_type.hold]);
    return clip;
  }

  Joint root_joint() {
    if (usual_root_ == no_joint) usual_root_ = usual_root(model());
    return usual_root_;
  }

  Index usual_motion(Handle holder, const prop::Member& property) {
    const Index motion = member_index(report_, holder, property, character_.motions);
    if (motion == no_index || def_.motions[motion].layer == def_.layers.size()) return motion;
    report_.error(holder, "{} plays on another layer; change its layer, or name another",
                  describe(project_, character_.motions[motion]));
    return no_index;
  }

  void add_layers() {
    def_.layers.push_back({.usual = usual_motion(root_.handle, animation_type.play)});
    const AnimationLayerType& type = animation_layer_type;
    for (const Handle handle : own(type, max_layers - 1)) {
      LayerDef layer{mask_of(report_, handle, model()),
                     member_index(report_, handle, type.parameter, own(parameter_type, max_parameters)),
                     usual_motion(handle, type.play),
                     static_cast<std::uint8_t>(project_[handle][type.additive]),
                     member_index(report_, handle, type.reference, character_.clips)};
      for (float& weight : layer.mask) weight *= project_[handle][type.weight];
      def_.layers.push_back(std::move(layer));
    }
  }

  void add_look() {
    for (const Handle handle : own(look_type, 1)) {
      const Element& element = project_[handle];
      const Joint head = joint_in(report_, handle, look_type.joint, model());
      if (head == no_joint) return;
      LookDef& look = def_.look = {{},
                                   origin_of(rest_[head]),
                                   glm::inverse(Mat3(rest_[head])) * Vec3(0, 0, 1),
                                   {element[look_type.sideways], element[look_type.vertical]},
                                   element[look_type.rate]};
      for (Joint joint = head; joint != no_joint && std::ssize(look.joints) < element[look_type.joints];
           joint = bone_above(def_.skeleton, joint))
        look.joints.insert(look.joints.begin(), joint);
    }
  }

  void add_leg(Handle handle) {
    const Joint foot = joint_in(report_, handle, leg_type.joint, model());
    if (foot == no_joint) return;
    const auto named_or_above = [&](const prop::Member& property, Joint below) {
      if (project_[handle].given(property)) return joint_in(report_, handle, property, model());
      return below == no_joint ? no_joint : bone_above(def_.skeleton, below);
    };
    const Joint knee = named_or_above(leg_type.knee, foot);
    const Joint hip = named_or_above(leg_type.hip, knee);
    if (knee == no_joint || hip == no_joint || !model().nodes[hip].is_bone || hip == knee ||
        !def_.skeleton.is_within(knee, hip) || def_.skeleton.is_within(knee, foot))
      return report_.error(
          handle, "{} has no knee and hip above it; name a foot that hangs from a leg, or name its Knee",
          in_quotes(def_.skeleton.names[foot]));
    constexpr float shortest = 0.001F;
    def_.legs.push_back({hip, knee, foot, project_[handle][leg_type.reach],
                         std::max(Limb{hip, knee, foot}.length_in(rest_), shortest),
                         on_ground(origin_of(rest_[hip]))});
  }

  void add_socket(const Element& element) {
    const Joint joint = joint_in(report_, element.handle, socket_type.joint, model());
    if (joint == no_joint) return;
    const Mat4 at_rest = compose(element[socket_type.offset], element[socket_type.rotation], Vec3(1));
    SocketDef& socket = def_.sockets.emplace_back(SocketDef{
        std::string(element.id()), joint, glm::mat4_cast(glm::inverse(rotation_of(rest_[joint]))) * at_rest});
    if (!element.given(socket_type.model)) return;
    character_.extras.insert(socket.id);
    const std::shared_ptr<const Model> held = load(element.handle, Purpose::scenery);
    if (!held || glm::determinant(rest_[joint]) == 0) return;
    socket.model = element[socket_type.model];
    socket.model_offset =
        glm::inverse(Mat4(Mat3(rest_[joint]))) * at_rest *
        compose({}, held->declared_rotation,
                Vec3(element[socket_type.scale] * static_cast<float>(held->declared_scale))) *
        upright(held->declared_up);
    character_.held.push_back({size_of(def_.sockets) - 1, held});
  }

  const Project& project_;
  const Element& root_;
  ModelLibrary& models_;
  CharacterLibrary::BakedTakes& baked_;
  CharacterLibrary::BakedTakes earlier_;
  Report report_;
  Character character_;
  AnimationDef& def_ = character_.def;
  std::vector<Mat4> rest_;
  std::deque<Source> sources_;  ///< The character's own file first.
  std::size_t room_ = max_baked_transforms;
  Joint usual_root_ = no_joint;
};

}  // namespace

Character compile_character(const Project& project, Handle animation, ModelLibrary& models,
                            CharacterLibrary::BakedTakes& baked) {
  return CharacterCompiler(project, animation, models, baked).compile();
}

BoneMap bone_map_of(Report& report, Handle source, const Model& character, const Model& other) {
  const auto rest_of = [&](const Model& model, Handle file) {
    return model.skeleton.model_of(model.skeleton.rest, source_type.standing(report.project[file]));
  };
  const std::vector<Mat4> other_rest = rest_of(other, source);
  const SourceType::Sides sides = report.project[source][source_type.sides];
  BoneMap map = guess_bone_map(character, other);
  if (sides == SourceType::Sides::guessed
          ? has_swapped_sides(character.skeleton, rest_of(character, report.project[source].parent)) !=
                has_swapped_sides(other.skeleton, other_rest)
          : sides == SourceType::Sides::swapped) {
    const std::vector<Joint> twins = twins_in(other.skeleton, other_rest);
    for (Joint& joint : std::span(map).first(character.skeleton.first_morph()))
      joint = joint == no_joint ? joint : twins[joint];
  }
  for (const Handle pair : children_of(report.project, source, bone_type)) {
    if (const Joint joint = joint_in(report, pair, bone_type.joint, character); joint != no_joint)
      map[joint] = joint_in(report, pair, bone_type.from, other);
  }
  return map;
}

Joint usual_root(const Model& model) {
  const std::vector<Joint> hips = bones_in_role(model, {"hips"});
  const std::vector<Joint> bones = bones_of(model);
  return !hips.empty() ? hips.front() : !bones.empty() ? bones.front() : 0;
}

Joint bone_above(const Skeleton& skeleton, Joint joint) {
  joint = skeleton.parents[joint];
  while (joint != no_joint && skeleton.names[joint].empty()) joint = skeleton.parents[joint];
  return joint;
}

std::vector<float> mask_of(Report& report, Handle layer, const Model& model) {
  const std::vector<Handle> masks = children_of(report.project, layer, mask_type);
  std::vector<float> weights(model.skeleton.size(), -1);
  for (const Handle mask : masks) {
    if (const Joint joint = joint_in(report, mask, mask_type.joint, model); joint != no_joint)
      weights[joint] = report.project[mask][mask_type.weight];
  }
  const float at_top = masks.empty() ? 1 : 0;
  for (Joint joint = 0; joint < weights.size(); ++joint) {
    const Joint parent = model.skeleton.parents[joint];
    if (weights[joint] < 0) weights[joint] = parent == no_joint ? at_top : weights[parent];
  }
  return weights;
}

}  // namespace skulk
