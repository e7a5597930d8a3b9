#include "runtime/link/advert.h"

#include <map>
#include <random>

#include "core/base/archive.h"
#include "core/platform/process.h"
#include "core/storage/storage.h"

namespace skulk::livelink {
namespace {

constexpr std::string_view advert_extension = ".game";

/// Empty if the user has no home.
Path advert_folder() {
  if (const Path own = path_in_environment("SKULK_LINK_DIR"); !own.empty()) return own / "games";
  const Path state = user_state_folder();
  return state.empty() ? state : state / "skulk" / "games";
}

}  // namespace

std::string make_secret() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

Result<std::unique_ptr<PostedAdvert>> PostedAdvert::post(const Advert& advert) {
  const Path folder = advert_folder();
  if (folder.empty())
    return failure("the user has no home in which to leave the secret; set SKULK_LINK_DIR to a folder");
  const auto refuse = [&](const std::error_code& error) {
    return failure("cannot leave the secret in {}: {}; set SKULK_LINK_DIR to another folder", folder.string(),
                   error.message());
  };
  std::error_code error;
  create_directories(folder, error);
  if (!error) error = make_private(folder);
  if (error) return refuse(error);

  // It gets its real name once it is locked, or it would be taken for a crashed game's.
  const Path draft = folder / make_secret();
  OpenFile file = open_stream(draft, OpenMode::create);
  if (!file) return refuse({errno, std::generic_category()});
  lock_file(file.get());
  error = make_private(draft);
  const std::string bytes = to_bytes(advert);
  if (!error && (std::fwrite(bytes.data(), bytes.size(), 1, file.get()) != 1 || std::fflush(file.get()) != 0))
    error = {errno, std::generic_category()};
  auto posted = std::make_unique<PostedAdvert>(draft, std::move(file));
  const Path path = Path(draft).concat(advert_extension);
  if (!error) error = replace_file(draft, path);
  if (error) return refuse(error);
  posted->path_ = path;
  return posted;
}

PostedAdvert::~PostedAdvert() {
  std::error_code ignored;
  remove(path_, ignored);
}

std::vector<Advert> running_games() {
  std::multimap<std::filesystem::file_time_type, Advert, std::greater<>> found;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(advert_folder(), error)) {
    if (entry.path().extension() != advert_extension || !entry.is_regular_file(error)) continue;
    const OpenFile file = open_stream(entry.path(), OpenMode::read);
    if (!file) continue;
    if (try_lock_file(file.get())) {
      remove(entry.path(), error);
    } else if (auto advert = read_file(entry.path(), mebibyte).and_then(from_bytes<Advert>)) {
      found.emplace(time_written(entry.path()), std::move(*advert));
    }
  }
  std::vector<Advert> games;
  for (auto& [time, advert] : found) games.push_back(std::move(advert));
  return games;
}

}  // namespace skulk::livelink
