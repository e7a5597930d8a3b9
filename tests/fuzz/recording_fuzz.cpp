// Forges a game's recording, the file SKULK_RECORDING, and replays it. The bytes
// also go to the reader as they are.

#include "editors/analysis/recording/recording_file.h"
#include "runtime/pack/game_recording.h"
#include "tests/support/forgery.h"
#include "tests/support/scratch_folder.h"

extern "C" int LLVMFuzzerTestOneInput(const unsigned char* data, std::size_t size) {
  using namespace skulk;
  static const ScratchFolder folder;
  static const auto original =
      game_recording_format.read<GameRecording>(read_file(std::getenv("SKULK_RECORDING")).value()).value();
  const auto open = [](std::string_view bytes) {
    folder.write("input", bytes);
    std::ignore = RecordingFile::read(folder.path / "input", nullptr);
  };
  open({reinterpret_cast<const char*>(data), size});

  std::span rest(data, size);
  Forger forger(choices_from(rest));
  GameRecording forged = original;
  for (int changes = 0; changes < 8 && !rest.empty(); ++changes)
    changes % 2 == 0 ? forger.change(forged.log) : forger.change(forged);
  open(game_recording_format.write(forged));
  return 0;
}
