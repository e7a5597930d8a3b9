#include "core/import/fbx_takes.h"

#include <algorithm>

#include "core/import/fbx_curve.h"
#include "core/import/model.h"

namespace skulk {
namespace {

constexpr std::array<std::string_view, 3> curve_components{"d|X", "d|Y", "d|Z"};

/// A property of a node, as a curve node drives it.
struct Driven {
  std::size_t node = 0;
  std::size_t property = 0;  ///< Among FbxPlacement's.
};

class TakeReader {
 public:
  TakeReader(const FbxScene& scene, const FbxRig& rig) : scene_(scene), rig_(rig) {
    for (std::size_t node = 0; node < rig.nodes.size(); ++node) {
      for (const auto& [source, property] : rig.nodes[node].object->sources) {
        const auto name = std::ranges::find(FbxPlacement::names, property);
        if (name != FbxPlacement::names.end())
          driven_.emplace(source, Driven{node, static_cast<std::size_t>(name - FbxPlacement::names.begin())});
      }
    }
    for (const FbxObject& channel : scene.objects()) {
      if (channel.subtype() != "BlendShapeChannel") continue;
      for (const auto& [source, property] : channel.sources) {
        if (property == "DeformPercent") channels_.emplace(source, &channel);
      }
    }
  }

  /// Its layers that have a curve for some node or blend shape.
  [[nodiscard]] std::vector<const FbxObject*> layers_of(const FbxObject& stack) const {
    std::vector<const FbxObject*> layers = stack.sources_of("AnimationLayer");
    std::erase_if(layers, [&](const FbxObject* layer) {
      return std::ranges::none_of(layer->sources, [&](const FbxObject::Source& source) {
        return (driven_.contains(source.object) || channels_.contains(source.object)) &&
               !source.object->sources.empty();
      });
    });
    return layers;
  }

  FbxTake read(const FbxObject& stack, const FbxObject& layer) {
    // In seconds.
    constexpr float shortest_gap = 1.0F / 250;
    constexpr float baked_gap = 1.0F / 23;
    constexpr float longest_take = 3600;
    const auto [start, stop] = range_of(stack, layer);
    const auto duration = static_cast<float>((stop - start) / scene_.ticks_per_second());
    if (!std::isfinite(duration) || duration > longest_take)
      throw ImportFault{fmt::format("the clip {} is over an hour long", in_quotes(stack.name))};

    FbxTake take{.name = stack.name, .is_animated = std::vector<bool>(rig_.nodes.size())};
    std::vector<FbxPlacement> placements = rig_.rest;
    std::vector<std::pair<float*, FbxCurve>> curves;
    std::map<float, bool> keys{{duration, false}};
    for_each_component(layer, [&](const Driven& driven, int axis, const FbxObject& holder,
                                  const FbxObject* curve) {
      float& value = placements[driven.node].values.at(driven.property)[axis];
      value = static_cast<float>(holder.number(curve_components.at(static_cast<std::size_t>(axis)), value));
      take.is_animated[driven.node] = true;
      if (curve == nullptr) return;
      FbxCurve own(scene_, curve->record, start);
      if (own.is_empty()) return;
      own.add_key_times(keys, duration);
      curves.emplace_back(&value, std::move(own));
    });
    const auto pose_at = [&](float time) {
      for (const auto& [value, curve] : curves) *value = curve.at(time);
      return rig_.pose(placements);
    };
    auto poses = sample_poses(std::move(keys), pose_at,
                              {keys_left_ / (3 * rig_.nodes.size()), shortest_gap, baked_gap});
    if (!poses) throw ImportFault{fmt::format("it has more than {} keys", max_model_keys)};
    keys_left_ -= std::min(keys_left_, 3 * rig_.nodes.size() * poses->times.size());
    take.poses = std::move(*poses);
    for_each_weight(layer, [&](const FbxObject* channel, const FbxObject& curve) {
      if (const FbxCurve own(scene_, curve.record, start); !own.is_empty())
        take.weights[channel] = weight_track(own, duration);
    });
    return take;
  }

 private:
  Track weight_track(const FbxCurve& curve, float duration) {
    constexpr float widest_gap = 1.0F / 30;  // Seconds. A curve may bend between its keys.
    std::map<float, bool> keys{{0, false}, {duration, false}};
    curve.add_key_times(keys, duration);
    Track track;
    const auto add = [&](float time, float sampled_at) {
      if (keys_left_-- == 0) throw ImportFault{fmt::format("it has more than {} keys", max_model_keys)};
      track.times.push_back(time);
      track.values.emplace_back(curve.at(sampled_at) / 100, 0, 0, 0);
    };
    for (const auto& [time, jumps] : keys) {
      while (time > 0 && time - track.times.back() > 1.5F * widest_gap)
        add(track.times.back() + widest_gap, track.times.back() + widest_gap);
      if (jumps) add(time, std::nextafter(time, 0.0F));
      add(time, time);
    }
    return track;
  }

  /// `visit` gets each blend shape's channel that the layer drives, and its curve.
  template <class Visit>
  void for_each_weight(const FbxObject& layer, const Visit& visit) const {
    for (const FbxObject* holder : layer.sources_of("AnimationCurveNode")) {
      const auto curve = std::ranges::find(holder->sources, "d|DeformPercent", &FbxObject::Source::property);
      if (const auto channel = channels_.find(holder);
          channel != channels_.end() && curve != holder->sources.end())
        visit(channel->second, *curve->object);
    }
  }

  /// `visit` gets each x, y and z that the layer drives, with its curve node and its curve, which may be
  /// null.
  template <class Visit>
  void for_each_component(const FbxObject& layer, const Visit& visit) const {
    for (const FbxObject* holder : layer.sources_of("AnimationCurveNode")) {
      for (auto [driven, end] = driven_.equal_range(holder); driven != end; ++driven) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
          const auto curve =
              std::ranges::find(holder->sources, curve_components.at(axis), &FbxObject::Source::property);
          visit(driven->second, static_cast<int>(axis), *holder,
                curve == holder->sources.end() ? nullptr : curve->object);
        }
      }
    }
  }

  /// In ticks. A stack that states no range runs from its first key to its last.
  [[nodiscard]] std::pair<double, double> range_of(const FbxObject& stack, const FbxObject& layer) const {
    for (const auto& [start, stop] :
         {std::pair{"LocalStart", "LocalStop"}, {"ReferenceStart", "ReferenceStop"}}) {
      if (stack.number(stop, 0) > stack.number(start, 0))
        return {stack.number(start, 0), stack.number(stop, 0)};
    }
    std::pair<double, double> range{infinity, -infinity};
    const auto cover = [&](const FbxObject& curve) {
      for (const double ticks : curve.record["KeyTime"].numbers())
        range = {std::min(range.first, ticks), std::max(range.second, ticks)};
    };
    for_each_component(layer, [&](const Driven&, int, const FbxObject&, const FbxObject* curve) {
      if (curve != nullptr) cover(*curve);
    });
    for_each_weight(layer, [&](const FbxObject* /*channel*/, const FbxObject& curve) { cover(curve); });
    return range.first <= range.second ? range : std::pair(0.0, 0.0);
  }

  const FbxScene& scene_;
  const FbxRig& rig_;
  std::multimap<const FbxObject*, Driven> driven_;         ///< By curve node.
  std::map<const FbxObject*, const FbxObject*> channels_;  ///< Blend shapes, by curve node.
  std::size_t keys_left_ = max_model_keys;
};

}  // namespace

std::vector<FbxTake> read_fbx_takes(const FbxScene& scene, const FbxRig& rig,
                                    std::vector<std::string>& warnings) {
  TakeReader reader(scene, rig);
  std::vector<FbxTake> takes;
  for (const FbxObject& stack : scene.objects()) {
    if (stack.kind() != "AnimationStack") continue;
    const std::vector<const FbxObject*> layers = reader.layers_of(stack);
    if (layers.size() > 1)
      warnings.push_back(fmt::format(
          "the clip {} has {} animation layers, and only the first is played; merge them, or export with "
          "Bake Animation",
          in_quotes(stack.name), layers.size()));
    if (!layers.empty()) takes.push_back(reader.read(stack, *layers.front()));
  }
  return takes;
}

}  // namespace skulk
