#include "editors/analysis/study/tally.h"

#include "core/assets/chart_types.h"
#include "editors/compiler/project/node_text.h"

namespace skulk {

namespace {

std::string part_name(const Project& project, Handle part) {
  const TypeDecl* type = project.type_of(part);
  if (type == &transition_type)
    return fmt::format("{} → {}", project[project[part].parent].id(),
                       project[part].text(transition_type.target.name).value_or("itself"));
  return is_state(type) ? fmt::format("state {}", project[part].id()) : node_caption(project, part);
}

}  // namespace

Rate Rate::of(std::uint64_t count, std::uint64_t runs) {
  constexpr double z = 1.959964;
  if (runs == 0) return {};
  const auto n = static_cast<double>(runs);
  const double share = static_cast<double>(count) / n;
  const double centre = (share + z * z / (2 * n)) / (1 + z * z / n);
  const double half = z * std::sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n);
  return {share, count == 0 ? 0 : centre - half, count == runs ? 1 : centre + half};
}

std::string Rate::text() const {
  return fmt::format("{:.1f}% ({:.1f}–{:.1f}%)", 100 * share, 100 * low, 100 * high);
}

void Tally::Band::add(const Band& other) {
  if (other.count == 0) return;
  *this = count == 0 ? other
                     : Band{count + other.count, sum + other.sum, std::min(least, other.least),
                            std::max(most, other.most)};
}

void Tally::add_failure(Failure failure) {
  failures.insert(std::ranges::upper_bound(failures, failure.seed, {}, &Failure::seed), std::move(failure));
  if (failures.size() > most_failures) failures.pop_back();
}

void Tally::add_heat(HeatKind kind, Vec3 position) {
  constexpr float storey = 2.5F;
  const glm::ivec3 cell = glm::floor(Vec3(position.x, (position.y + 0.5F) / storey, position.z));
  Heat& there = heat.at(static_cast<std::size_t>(kind))[{cell.x, cell.y, cell.z}];
  there = {there.count + 1, there.heights + std::llround(position.y * units_in_one)};
}

void Tally::add(const Tally& other) {
  runs += other.runs;
  passed += other.passed;
  won += other.won;
  lost += other.lost;
  for (const Failure& failure : other.failures) add_failure(failure);
  for (std::size_t plot = 0; plot < plots.size(); ++plot) {
    for (std::size_t time = 0; time <= plot_intervals; ++time)
      plots[plot].bands[time].add(other.plots[plot].bands[time]);
  }
  for (std::size_t kind = 0; kind < heat.size(); ++kind) {
    for (const auto& [cell, more] : other.heat[kind]) {
      Heat& own = heat[kind][cell];
      own = {own.count + more.count, own.heights + more.heights};
    }
  }
  for (std::size_t part = 0; part < coverage.size(); ++part) coverage[part].runs += other.coverage[part].runs;
}

void Tally::name_things(const Project& project) {
  for (Failure& failure : failures) {
    for (const PlaytestFailure& each : std::exchange(failure.found, {})) {
      failure.problems.push_back(project.elements().find(each.element) != nullptr
                                     ? diagnose_failure(project, each, failure.seed)
                                     : Diagnostic{.file = playtest, .message = each.what});
    }
  }
  for (Coverage& part : coverage) {
    if (project.elements().find(part.element) != nullptr)
      part = {part.element, project.document_of(part.element).path, project.line_of(part.element),
              part_name(project, part.element), part.runs};
  }
}

std::vector<Tally::Coverage> never_ran(std::span<const Tally> tallies) {
  std::map<std::tuple<std::string, int, std::string>, Tally::Coverage> all;
  for (const Tally& tally : tallies) {
    for (const Tally::Coverage& part : tally.coverage)
      all.try_emplace({part.file, part.line, part.name}, part).first->second.runs += part.runs;
  }
  std::vector<Tally::Coverage> unused;
  for (const auto& [place, part] : all) {
    if (part.runs == 0) unused.push_back(part);
  }
  return unused;
}

}  // namespace skulk
