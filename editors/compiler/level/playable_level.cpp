#include "editors/compiler/level/playable_level.h"

#include "core/base/archive.h"
#include "editors/compiler/level/project_check.h"
#include "editors/compiler/models/level_geometry.h"
#include "editors/compiler/project/node_text.h"
#include "runtime/pack/migration/migrate.h"
#include "runtime/world/load_level.h"

namespace skulk {

LiveEdit live_edit_between(const SourceMap& before, const SourceMap& after) {
  std::unordered_map<Handle, std::string_view> new_ids;
  for (const auto& [id, element] : after.elements) new_ids.emplace(element, id);
  LiveEdit edit;
  for (const auto& [id, element] : before.elements) {
    if (const auto found = new_ids.find(element); found != new_ids.end() && found->second != id)
      edit.renames.emplace(id, found->second);
  }
  const auto number = [](const SourceMap& sources, std::vector<std::vector<Index>>& numbers) {
    for (const BrainSources& brain : sources.brains)
      std::ranges::transform(brain.parts, std::back_inserter(numbers.emplace_back()),
                             [](Handle part) { return static_cast<Index>(part); });
  };
  number(before, edit.parts_before);
  number(after, edit.parts_after);
  return edit;
}

std::optional<PreparedLevel> PreparedLevel::of(Report& report, Handle level, const NodeLibrary& library,
                                               ModelLibrary& models, Handle playtest) {
  const Project& project = report.project;
  if (const Document* settings = project.document(project_file);
      settings != nullptr && report.readable(*settings))
    check_settings(report, settings->root(), false);
  CompiledLevel compiled = compile_level(report, level, library, models, {.playtest = playtest});
  check_models(report, level, models);
  if (has_errors(report.diagnostics)) return std::nullopt;
  for (Index brain = 0; brain < compiled.sources.brains.size(); ++brain) {
    BrainSources& sources = compiled.sources.brains[brain];
    for (const Handle node : std::span(sources.parts).first(compiled.definitions.brains[brain].nodes.size()))
      sources.captions.push_back(node == Handle::none ? "" : node_caption(project, node));
  }
  return PreparedLevel{project.document_of(level).path, std::move(compiled),
                       bake_order_for(project, level, models)};
}

std::optional<PreparedLevel> PreparedLevel::of_playtest(Report& report, const Document& playtest,
                                                        const NodeLibrary& library, ModelLibrary& models) {
  if (!report.readable(playtest)) return std::nullopt;
  const std::string name = playtest_level(report.project, playtest.root());
  const Document* level = report.project.document(level_path(name));
  if (level == nullptr)
    report.error(playtest.root(), "there is no level {}; name one in the levels folder", in_quotes(name));
  if (level == nullptr || !report.readable(*level)) return std::nullopt;
  return of(report, level->root(), library, models, playtest.root());
}

Result<PlayablePtr> PreparedLevel::load(const BakedLevel& baked, const NodeLibrary& library,
                                        const PlayableLevel* replaced) && {
  Definitions& definitions = compiled.definitions;
  add_geometry(definitions, order.input.solids, navmeshes_of(baked));
  compiled.sources.solids = std::move(order.owners);

  CompiledPlaytest anonymous = compiled.playtest.value_or(CompiledPlaytest());
  anonymous.for_each_element([](Handle& element) { element = Handle::none; });
  const std::uint64_t content = hash_of(definitions, hash_of(anonymous));

  if (replaced != nullptr) {
    const std::size_t own_texts = definitions.texts.size();
    CodeBuilder code(definitions);
    const auto renames = live_edit_between(replaced->sources, compiled.sources).renames;
    for (const InternedName& text : replaced->definitions().texts)
      code.text(renames.contains(text.text) ? renames.at(text.text) : text.text);
    for (InternedName& added : std::span(definitions.texts).subspan(own_texts))
      added = compiled.sources.meaning_of(added.text);
  }
  return load_level(std::move(definitions), library)
      .map([&](std::shared_ptr<const LoadedLevel> loaded_level) {
        return std::make_shared<const PlayableLevel>(PlayableLevel{
            std::move(loaded_level), std::move(compiled.sources), std::move(compiled.playtest), content});
      });
}

Result<PlayablePtr> LevelLoader::load(PreparedLevel level) {
  if (!baked_.contains(level.path)) {
    auto baked = bake_level(level.order, threads_);
    if (!baked) return tl::unexpected(baked.error());
    baked_[level.path] = std::move(*baked);
  }
  const BakedLevel& baked = baked_[level.path];
  return std::move(level).load(baked, library_);
}

}  // namespace skulk
