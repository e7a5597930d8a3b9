#include "editors/compiler/project/guarded_import.h"

#include "core/import/model_import.h"
#include "core/import/model_transfer.h"

namespace skulk {
ImportResult import_guarded(const Path& path, Purpose purpose, const Progress& progress,
                            const Importer& importer) {
  const auto fail = [](std::string message) { return tl::unexpected(ImportError{1, std::move(message)}); };
  const auto deadline = std::chrono::steady_clock::now() + importer.patience;
  const auto [start_error, answer, succeeded, signal] =
      run_child({importer.program, std::string(importer_argument), path,
                 purpose == Purpose::character ? "character" : "scenery"},
                [&] { return !progress.cancelled && std::chrono::steady_clock::now() < deadline; });
  if (start_error)
    return fail(fmt::format("{} cannot be started ({}); install Skulk again", importer.program.string(),
                            start_error.message()));
  if (!answer)
    return fail(fmt::format(
        "the importer was stopped after {:g} s; export the model again, as glTF or in smaller parts",
        std::chrono::duration<double>(importer.patience).count()));
  if (auto result = succeeded ? receive_import(*answer) : std::nullopt) return std::move(*result);
  return fail(
      fmt::format("the importer crashed on this file{}; export the model again, as glTF or in smaller parts",
                  signal.empty() ? "" : fmt::format(" ({})", signal)));
}

int serve_import(const Path& path, std::string_view purpose) {
  const OpenFile answer = open_answer_stream();
  if (!answer) return 1;
  send_import(import_model(path, purpose == "character" ? Purpose::character : Purpose::scenery),
              answer.get());
  return 0;
}

}  // namespace skulk
