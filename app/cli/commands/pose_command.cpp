#include <deque>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands/bake_source.h"
#include "app/cli/commands/commands.h"
#include "editors/compiler/models/clip_baker.h"
#include "editors/compiler/pack/batch.h"

namespace skulk {

namespace {

struct WeightedTake {
  const Take* take = nullptr;
  double weight = 1;
};

Result<WeightedTake> find_weighted(const Model& model, std::string_view text) {
  if (const Take* take = find_take(model.takes, text)) return WeightedTake{take};
  const std::size_t equals = text.rfind('=');
  const std::string_view name = trim(text.substr(0, equals));
  if (const Take* take = find_take(model.takes, name))
    return WeightedTake{take, equals == std::string_view::npos
                                  ? 1
                                  : parse_number(trim(text.substr(equals + 1))).value_or(-1)};
  std::vector<std::string_view> names;
  for (const Take& take : model.takes) names.push_back(take.short_name());
  return failure("the model has no clip {}; {}", in_quotes(name),
                 suggest(name, names,
                         names.empty() ? "export it with its animations"
                                       : fmt::format("name one of {}", fmt::join(names, ", "))));
}

void print_joints(const Skeleton& skeleton, std::span<const Mat4> pose, bool json, Console console) {
  auto joints = nlohmann::ordered_json::object();
  for (Joint joint = 0; joint < skeleton.first_morph(); ++joint) {
    const std::string& name = skeleton.names[joint];
    if (skeleton.find(name) != joint) continue;
    const Vec3 at = origin_of(pose[joint]);
    joints[name] = {at.x, at.y, at.z};
    if (!json) console.out << fmt::format("{}: {:g} {:g} {:g}\n", name, at.x, at.y, at.z);
  }
  if (json)
    console.out << nlohmann::ordered_json{{"joints", joints}}.dump(-1, ' ', false,
                                                                   nlohmann::json::error_handler_t::replace)
                << '\n';
}

}  // namespace

int run_pose(const PoseOptions& options, Console console) {
  const std::optional<Model> model = read_model(options.model, console, Purpose::character);
  if (!model) return exit_problem;
  std::vector<WeightedTake> takes;
  double total = 0;
  for (const std::string& text : options.clips) {
    const Result<WeightedTake> found = find_weighted(*model, text);
    if (!found) print_error(options.model, found.error(), console);
    if (found) takes.push_back(*found);
    total += found ? found->weight : 0;
  }
  if (takes.size() < options.clips.size()) return exit_problem;
  if (total <= 0 || !std::isfinite(total) ||
      std::ranges::any_of(takes, [](const WeightedTake& each) { return each.weight < 0; })) {
    console.errors << "--clip: a weight is a number of 0 or more, as in Walk=0.25, and one must be above 0\n";
    return exit_usage;
  }

  const Skeleton& skeleton = model->skeleton;
  std::deque<ClipDef> clips;
  std::vector<ClipSample> samples;
  for (const auto& [take, weight] : takes) {
    auto clip = bake_clip(*take, skeleton, nullptr, max_baked_transforms / skeleton.size());
    if (!clip)
      return print_error(options.model,
                         fmt::format("the clip {} has more than {} keys of all joints together; shorten it",
                                     in_quotes(take->name), max_baked_transforms),
                         console);
    if (weight > 0)
      samples.push_back({&clips.emplace_back(std::move(*clip)),
                         static_cast<float>(options.phase) * take->duration(),
                         static_cast<float>(weight / total)});
  }
  std::vector<Transform> pose(skeleton.size());
  sample_clips(samples, pose);
  print_joints(skeleton, skeleton.model_of(pose), options.json, console);
  return exit_fine;
}

}  // namespace skulk
