#include "editors/compiler/models/motion_compiler.h"

#include "core/assets/animation_lookup.h"
#include "core/assets/lookup.h"
#include "core/base/archive.h"

namespace skulk {

namespace {

struct Moment {
  std::string name;
  float share = 0;
};

class MotionCompiler {
 public:
  MotionCompiler(Report& report, Character& character)
      : report_(report),
        project_(report.project),
        character_(character),
        def_(character.def),
        layers_(members_of(project_, character.root, animation_layer_type.facts.tag)),
        parameters_(members_of(project_, character.root, parameter_type.facts.tag)) {
    layers_.resize(std::min(layers_.size(), max_layers - 1));
    parameters_.resize(def_.parameters.size());
  }

  void add_clip(Index clip) {
    const Element& element = project_[character_.clips[clip]];
    MotionDef motion = begin(element, clip_type);
    motion.samples = {sample_of(clip)};
    motion.space = BlendSpace::over({{0, 0}});
    keep_in_step(motion, element.handle, motion.loops != 0);
    motion.first_phase = motion.samples[0].phase_at(0);
    for (const Handle handle : children_of(project_, element.handle, window_type)) {
      const Element& window = project_[handle];
      motion.windows.push_back({std::string(trim(window[window_type.name])),
                                share_of(clip, window[window_type.time]),
                                share_of(clip, window[window_type.time] + window[window_type.length])});
    }
    for (const Handle handle : element.children) {
      const float duration = def_.clips[clip].duration();
      if (project_[handle][notify_type.time] > duration + 0.001F)
        report_.add(Severity::warning, handle,
                    fmt::format("it lies past the clip's end at {} s, and counts as there; move it",
                                format_number(duration)),
                    QuickFix{"Move it to the end", handle, std::string(notify_type.time.name),
                             format_number(duration)});
    }
    finish(std::move(motion), element.handle, {element.handle});
  }

  void add_blend(const Element& element) {
    MotionDef motion = begin(element, blend_type);
    motion.axes = {member_index(report_, element.handle, blend_type.x, parameters_),
                   member_index(report_, element.handle, blend_type.y, parameters_)};
    motion.is_paced = static_cast<std::uint8_t>(element[blend_type.paced]);
    std::vector<Vec2> points;
    std::vector<Handle> samples;
    for (const Handle handle : children_of(project_, element.handle, sample_type)) {
      const Index clip = member_index(report_, handle, sample_type.clip, character_.clips);
      const Vec2 point(project_[handle][sample_type.x],
                       element.text(blend_type.y.name) ? project_[handle][sample_type.y] : 0);
      if (clip == no_index) continue;
      if (points.size() == max_blend_samples) {
        report_.error(handle, "a blend can have {} samples; remove some", max_blend_samples);
        break;
      }
      if (std::ranges::count(points, point) > 0)
        report_.warning(handle, "another sample is in the same place, so this one never plays; move it");
      motion.samples.push_back(sample_of(clip));
      points.push_back(point);
      samples.push_back(handle);
    }
    if (points.empty())
      return report_.warning(element.handle, "it has no clips, and cannot play; drag some onto it");
    motion.space = BlendSpace::over(std::move(points));
    keep_in_step(motion, element.handle,
                 motion.loops != 0 && element[blend_type.sync] == BlendType::Sync::markers);
    finish(std::move(motion), element.handle, std::move(samples));
  }

 private:
  MotionDef begin(const Element& element, const MotionType& type) {
    const Index layer = member_index(report_, element.handle, type.layer, layers_);
    return {.id = std::string(element.id()),
            .layer = layer == no_index ? 0 : layer + 1,
            .loops = static_cast<std::uint8_t>(element[type.loop]),
            .fade_in = {element[type.fade], element[type.curve]},
            .fade_out = element[type.fade_out],
            .locks_feet = static_cast<std::uint8_t>(element[type.lock_feet] && element[type.loop] &&
                                                    layer == no_index && !def_.legs.empty())};
  }

  [[nodiscard]] SampleDef sample_of(Index clip) const {
    // A single pose lasts a step, so that time always moves on.
    return {clip, std::max(def_.clips[clip].duration() / project_[character_.clips[clip]][clip_type.rate],
                           step_seconds)};
  }

  [[nodiscard]] float share_of(Index clip, float time) const {
    const float duration = def_.clips[clip].duration();
    return duration > 0 ? std::min(time / duration, 1.0F) : 0;
  }

  /// In order of time. In a loop, the end is the start.
  [[nodiscard]] std::vector<Moment> moments_of(Index clip, const MomentType& type) const {
    std::vector<Moment> moments;
    for (const Handle handle : children_of(project_, character_.clips[clip], type))
      moments.push_back(
          {std::string(trim(project_[handle][type.name])), share_of(clip, project_[handle][type.time])});
    std::ranges::stable_sort(moments, {}, &Moment::share);
    return moments;
  }

  /// From the one whose name sorts first, so that clips that begin on different feet agree.
  [[nodiscard]] std::vector<Moment> markers_of(Index clip) const {
    std::vector<Moment> markers = moments_of(clip, foot_marker_type);
    if (markers.empty()) return markers;
    const auto first = std::ranges::min_element(markers, {}, &Moment::name);
    for (Moment& earlier : std::span(markers.begin(), first)) earlier.share += 1;
    std::ranges::rotate(markers, first);
    constexpr float apart = 1e-3F;
    const auto repeats = std::ranges::unique(
        markers, [](const Moment& a, const Moment& b) { return b.share - a.share < apart; });
    markers.erase(repeats.begin(), repeats.end());
    if (markers.back().share > markers.front().share + 1 - apart) markers.pop_back();
    return markers;
  }

  void keep_in_step(MotionDef& motion, Handle element, bool by_markers) {
    std::vector<std::vector<Moment>> markers;
    std::vector<std::string> names;
    for (const SampleDef& sample : motion.samples) {
      const std::vector<Moment>& own =
          markers.emplace_back(by_markers ? markers_of(sample.clip) : std::vector<Moment>());
      if (names.empty()) std::ranges::transform(own, std::back_inserter(names), &Moment::name);
      if (own.empty() || std::ranges::equal(own, names, {}, &Moment::name)) continue;
      report_.warning(element,
                      "{} has other foot markers than the clips before it, so they are kept in step by "
                      "phase; give them all the same",
                      describe(project_, character_.clips[sample.clip]));
      return keep_in_step(motion, element, false);
    }
    motion.stretches = std::max<Index>(size_of(names), 1);
    motion.gait = names.empty() ? 0 : hash_of(names);
    for (Index index = 0; index < motion.samples.size(); ++index) {
      std::vector<float>& marks = motion.samples[index].marks;
      if (motion.loops != 0 && motion.is_paced != 0 && motion.space.points[index] == Vec2(0)) continue;
      std::ranges::transform(markers[index], std::back_inserter(marks), &Moment::share);
      if (names.empty()) marks = {0};
      if (!marks.empty()) marks.push_back(marks.front() + 1);
    }
  }

  /// The first 'step' of each clip is one notify of the motion, the second another, and so on.
  void finish(MotionDef motion, Handle element, std::vector<Handle> samples) {
    for (SampleDef& sample : motion.samples) {
      std::vector<Moment> notifies = moments_of(sample.clip, notify_type);
      for (Moment& notify : notifies)
        notify.share = sample.is_in_step() ? sample.phase_at(notify.share) : notify.share;
      std::ranges::stable_sort(notifies, {}, &Moment::share);
      for (const Moment& notify : notifies) {
        sample.cues.resize(motion.notifies.size(), -1);
        Index slot = 0;
        while (slot < sample.cues.size() && (motion.notifies[slot] != notify.name || sample.cues[slot] >= 0))
          ++slot;
        if (slot == max_notifies) {
          report_.error(element, "it has more than {} notifies; remove some", max_notifies);
          break;
        }
        if (slot == motion.notifies.size()) motion.notifies.push_back(notify.name);
        sample.cues.resize(motion.notifies.size(), -1);
        sample.cues[slot] = notify.share;
      }
    }
    for (SampleDef& sample : motion.samples) sample.cues.resize(motion.notifies.size(), -1);
    def_.motions.push_back(std::move(motion));
    character_.motions.push_back(element);
    character_.samples.push_back(std::move(samples));
  }

  Report& report_;
  const Project& project_;
  Character& character_;
  AnimationDef& def_;
  std::vector<Handle> layers_;
  std::vector<Handle> parameters_;
};

}  // namespace

Index member_index(Report& report, Handle holder, const prop::Member& property,
                   std::span<const Handle> members) {
  const Project& project = report.project;
  const std::string name = project[holder][property];
  std::vector<std::string_view> ids;
  for (const Handle member : members) ids.push_back(project[member].id());
  if (const auto found = std::ranges::find(ids, name); found != ids.end() && !name.empty())
    return static_cast<Index>(found - ids.begin());
  // One that is there but could not be compiled has a problem of its own.
  if (!name.empty() &&
      member_named(project, project.elements().root_of(holder), property.facts.of, name) == Handle::none)
    report.error(holder, "there is no {} {}; {}",
                 property.facts.of == "motion" ? "clip or blend" : property.facts.of, in_quotes(name),
                 suggest(name, ids, "add it, or name another"));
  return no_index;
}

void compile_motions(Report& report, Character& character) {
  MotionCompiler compiler(report, character);
  for (Index clip = 0; clip < character.clips.size(); ++clip) compiler.add_clip(clip);
  for (const Handle blend : children_of(report.project, character.root, blend_type))
    compiler.add_blend(report.project[blend]);
}

}  // namespace skulk
