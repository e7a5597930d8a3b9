#include <benchmark/benchmark.h>

#ifdef SKULK_HAS_OZZ
#include <ozz/animation/offline/animation_builder.h>
#include <ozz/animation/offline/raw_animation.h>
#include <ozz/animation/offline/raw_skeleton.h>
#include <ozz/animation/offline/skeleton_builder.h>
#include <ozz/animation/runtime/animation.h>
#include <ozz/animation/runtime/blending_job.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/sampling_job.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/base/maths/simd_math.h>
#include <ozz/base/maths/soa_transform.h>
#endif

#include "core/import/model_import.h"
#include "editors/compiler/models/clip_baker.h"
#include "editors/compiler/project/resources.h"
#include "runtime/systems/pose/poser.h"
#include "tests/bench/allocations.h"
#include "tests/bench/crowd_scene.h"
#include "tests/bench/maps.h"
#include "tests/bench/packed_game.h"
#include "tests/bench/town.h"
#include "tests/support/stair_walk.h"

namespace skulk {
namespace {

constexpr int poses_in_a_cycle = 48;
constexpr float second_weight = 0.4F;

using TakePair = std::array<const Take*, 2>;
/// Poses at a phase, and gives where the last joint is.
using PoseAt = std::function<Vec3(float phase)>;

PoseAt skulk_poses(const Skeleton& skeleton, TakePair takes) {
  AnimationDef def{.skeleton = skeleton,
                   .motions = {{.space = BlendSpace::over({{0, 0}, {1, 0}}), .loops = 1}},
                   .layers = {{.usual = 0}}};
  for (const Take* take : takes) {
    def.motions[0].samples.push_back({size_of(def.clips), take->duration(), {0, 1}});
    def.clips.push_back(bake_clip(*take, skeleton, nullptr, max_baked_transforms).value());
  }
  return [def, animator = Animator::at_start(def), poser = Poser()](float phase) mutable {
    animator.layers[0].mix.now = {.motion = 0, .phase = phase, .cursor = {second_weight, 0}};
    return origin_of(poser.pose(def, animator)[def.skeleton.first_morph() - 1]);
  };
}

/// The plain way: search each track's keys, and multiply matrices.
PoseAt baseline_poses(const Skeleton& skeleton, TakePair takes) {
  return [&skeleton, takes, seconds = Vec2(takes[0]->duration(), takes[1]->duration()), first = skeleton.rest,
          second = skeleton.rest, model = skeleton.model_of(skeleton.rest)](float phase) mutable {
    first = second = skeleton.rest;
    takes[0]->apply(phase * seconds.x, first);
    takes[1]->apply(phase * seconds.y, second);
    for (Joint joint = 0; joint < skeleton.size(); ++joint)
      model[joint] = (skeleton.parents[joint] == no_joint ? Mat4(1) : model[skeleton.parents[joint]]) *
                     mix(first[joint], second[joint], second_weight).matrix();
    return origin_of(model.back());
  };
}

#ifdef SKULK_HAS_OZZ
ozz::animation::offline::RawSkeleton::Joint::Children ozz_joints_below(const Skeleton& skeleton,
                                                                       Joint parent) {
  ozz::animation::offline::RawSkeleton::Joint::Children children;
  for (Joint joint = 0; joint < skeleton.size(); ++joint) {
    if (skeleton.parents[joint] == parent)
      children.push_back({ozz_joints_below(skeleton, joint), ozz::string(std::to_string(joint)),
                          ozz::math::Transform::identity()});
  }
  return children;
}

/// With the file's own keys, and a single one for what does not move.
auto ozz_clip(const Skeleton& skeleton, const Take& take, std::span<const std::size_t> order) {
  ozz::animation::offline::RawAnimation raw;
  raw.duration = take.duration();
  for (const auto& [q, t, s] : skeleton.rest)
    raw.tracks.push_back({{{0, {t.x, t.y, t.z}}}, {{0, {q.x, q.y, q.z, q.w}}}, {{0, {s.x, s.y, s.z}}}});
  for (const Track& track : take.tracks) {
    const auto fill = [&](auto& keys, const auto& value_of) {
      const bool is_still = std::ranges::count(track.values, track.values[0]) == std::ssize(track.values);
      keys.clear();
      for (const float time : std::span(track.times).first(is_still ? 1 : track.times.size()))
        keys.push_back({time, value_of(track.at(time))});
    };
    const auto vector_of = [](Vec4 v) { return ozz::math::Float3(v.x, v.y, v.z); };
    if (track.channel == Track::Channel::translation) fill(raw.tracks[track.joint].translations, vector_of);
    if (track.channel == Track::Channel::scale) fill(raw.tracks[track.joint].scales, vector_of);
    if (track.channel == Track::Channel::rotation)
      fill(raw.tracks[track.joint].rotations,
           [](Vec4 v) { return ozz::math::Quaternion(v.x, v.y, v.z, v.w); });
  }
  const auto tracks = raw.tracks;
  for (std::size_t index = 0; index < order.size(); ++index) raw.tracks[index] = tracks[order[index]];
  return ozz::animation::offline::AnimationBuilder()(raw);
}

PoseAt ozz_poses(const Skeleton& skeleton, TakePair takes) {
  namespace oa = ozz::animation;
  struct Peer {
    ozz::unique_ptr<oa::Skeleton> skeleton;
    std::array<ozz::unique_ptr<oa::Animation>, 2> clips;
    std::array<oa::SamplingJob::Context, 2> contexts;
    std::array<std::vector<ozz::math::SoaTransform>, 3> poses;
    std::vector<ozz::math::Float4x4> model;
  };
  oa::offline::RawSkeleton raw;
  raw.roots = ozz_joints_below(skeleton, no_joint);
  auto peer = std::make_shared<Peer>();
  peer->skeleton = oa::offline::SkeletonBuilder()(raw);
  // ozz orders joints depth first, where Skulk's morph targets come last.
  std::vector<std::size_t> order;
  for (const char* name : peer->skeleton->joint_names()) order.push_back(std::stoul(name));
  const auto last =
      static_cast<std::size_t>(std::ranges::find(order, skeleton.first_morph() - 1U) - order.begin());
  peer->clips = {ozz_clip(skeleton, *takes[0], order), ozz_clip(skeleton, *takes[1], order)};
  for (auto& context : peer->contexts) context.Resize(peer->skeleton->num_joints());
  for (auto& pose : peer->poses) pose.resize(static_cast<std::size_t>(peer->skeleton->num_soa_joints()));
  peer->model.resize(skeleton.size());
  return [peer, last](float phase) {
    std::array<oa::BlendingJob::Layer, 2> layers;
    for (std::size_t i = 0; i < 2; ++i) {
      oa::SamplingJob sampling;
      sampling.animation = peer->clips[i].get();
      sampling.context = &peer->contexts[i];
      sampling.ratio = phase;
      sampling.output = ozz::make_span(peer->poses[i]);
      sampling.Run();
      layers[i].weight = i == 0 ? 1 - second_weight : second_weight;
      layers[i].transform = sampling.output;
    }
    oa::BlendingJob blending;
    blending.layers = {layers.data(), layers.size()};
    blending.rest_pose = peer->skeleton->joint_rest_poses();
    blending.output = ozz::make_span(peer->poses[2]);
    blending.Run();
    oa::LocalToModelJob joining;
    joining.skeleton = peer->skeleton.get();
    joining.input = blending.output;
    joining.output = ozz::make_span(peer->model);
    joining.Run();
    const auto origin = peer->model[last].cols[3];
    return Vec3(ozz::math::GetX(origin), ozz::math::GetY(origin), ozz::math::GetZ(origin));
  };
}
#endif

/// The best of several runs, each going forward through the cycle as a game does.
double nanoseconds_for(const PoseAt& pose_at) {
  constexpr int poses = 400 * poses_in_a_cycle;
  double best = std::numeric_limits<double>::max();
  for (int run = 0; run < 9; ++run) {
    best = std::min(
        best, seconds_for([&pose_at] {
          for (int pose = 0; pose < poses; ++pose)
            benchmark::DoNotOptimize(pose_at(static_cast<float>(pose % poses_in_a_cycle) / poses_in_a_cycle));
        }));
  }
  return best * 1e9 / poses;
}

/// `file` is in SKULK_TEST_DATA, or else the starter biped.
void blend_two_clips(benchmark::State& state, std::string_view file, std::string_view first,
                     std::string_view second) {
  const char* data = std::getenv("SKULK_TEST_DATA");
  if (!file.empty() && data == nullptr) return state.SkipWithError("SKULK_TEST_DATA is not set");
  const Model model = import_model(file.empty() ? resource_folder() / "starter/models/biped.glb"
                                                : Path(data) / "characters" / file,
                                   Purpose::character)
                          .value();
  const TakePair takes{find_take(model.takes, first), find_take(model.takes, second)};
  const PoseAt own = skulk_poses(model.skeleton, takes);
  own(0);
  for (auto round : state) {
    const std::size_t before = allocations();
    for (int pose = 0; pose < poses_in_a_cycle; ++pose) own(static_cast<float>(pose) / poses_in_a_cycle);
    const std::size_t allocated = allocations() - before;
    const double nanoseconds = nanoseconds_for(own);
    state.SetIterationTime(nanoseconds / 1e9);
    state.counters["joints"] = model.skeleton.size();
    state.counters["allocations"] = static_cast<double>(allocated);
    state.counters["times_baseline"] = nanoseconds / nanoseconds_for(baseline_poses(model.skeleton, takes));
#ifdef SKULK_HAS_OZZ
    const PoseAt peer = ozz_poses(model.skeleton, takes);
    state.counters["ozz_ns"] = nanoseconds_for(peer);
    state.counters["times_ozz"] = nanoseconds / state.counters["ozz_ns"];
    state.counters["apart_from_ozz"] = glm::distance(own(0.3F), peer(0.3F));
#endif
    benchmark::DoNotOptimize(round);
  }
}
BENCHMARK_CAPTURE(blend_two_clips, biped, "", "walk", "run")->UseManualTime()->Iterations(1);
BENCHMARK_CAPTURE(blend_two_clips, fox, "fox/Fox.glb", "Walk", "Run")->UseManualTime()->Iterations(1);
BENCHMARK_CAPTURE(blend_two_clips, knight, "kaykit/Knight.glb", "Walking_A", "Running_A")
    ->UseManualTime()
    ->Iterations(1);
BENCHMARK_CAPTURE(blend_two_clips, robot, "robot-expressive/RobotExpressive.glb", "Walking", "Running")
    ->UseManualTime()
    ->Iterations(1);

void walk_the_starter(benchmark::State& state, const char* course) {
  const PackedGame game;
  game.write_level("main", 40, course);
  game.folder.write("behaviours/guard.xml",
                    R"(<root BTCPP_format="4"><BehaviorTree ID="Main"><FollowRoute/></BehaviorTree></root>)");
  const auto level = level_of_project(game.folder.path);
  while (state.KeepRunning()) {
    World world(level, 1);
    const StairWalk walk = StairWalk::of(world, steps_in(40));
    state.counters["head_rise_m"] = walk.pop;
    state.counters["head_target_m"] = 0.04;
    state.counters["footfalls"] = static_cast<double>(walk.footfalls);
    state.counters["slide_m"] = walk.mean_slide;
    state.counters["worst_slide_m"] = walk.worst_slide;
    state.counters["slide_target_m"] = 0.02;
  }
}
BENCHMARK_CAPTURE(walk_the_starter, stairs, stair_course)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(walk_the_starter, corners, corner_course)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace skulk
