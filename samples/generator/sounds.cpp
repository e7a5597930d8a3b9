#include "samples/generator/sounds.h"

#include <functional>

#include "core/base/archive.h"
#include "core/base/math.h"
#include "core/base/random.h"

namespace skulk {

namespace {

constexpr std::uint32_t samples_a_second = 22'050;

/// `wave` gets the time in seconds, and gives -1 to 1.
std::string as_wav(float seconds, const std::function<float(float)>& wave) {
  const auto count = static_cast<std::uint32_t>(seconds * samples_a_second);
  std::string bytes = "RIFF";
  archive::write(bytes, 36 + 2 * count);
  bytes += "WAVEfmt ";
  // One channel of 16-bit PCM.
  archive::write(
      bytes, std::array<std::uint32_t, 5>{16, 0x1'0001, samples_a_second, 2 * samples_a_second, 0x10'0002});
  bytes += "data";
  archive::write(bytes, 2 * count);
  for (std::uint32_t sample = 0; sample < count; ++sample) {
    const float time = static_cast<float>(sample) / samples_a_second;
    // Without a click at either end.
    const float edge = std::min({1.0F, time / 0.004F, (seconds - time) / 0.04F});
    archive::write(bytes, static_cast<std::int16_t>(16'000 * edge * std::clamp(wave(time), -1.0F, 1.0F)));
  }
  return bytes;
}

float tone(float cycles) {
  return direction_of(360 * glm::fract(cycles)).x;
}

float dying_away(float time, float half_life) {
  return time < 0 ? 0 : 1 / (1 + time * time / (half_life * half_life));
}

}  // namespace

std::map<std::string, std::string> make_sounds() {
  Random random;
  auto noise = [&random, last = 0.0F](float brightness) mutable {
    return last = glm::mix(last, random.between(-1, 1), brightness);
  };

  return {{"sounds/alarm.wav", as_wav(0.5F,
                                      [](float time) {
                                        return 0.4F * (tone(time * (time < 0.16F ? 440.0F : 587.0F)) +
                                                       tone(time * (time < 0.16F ? 880.0F : 1174.0F)) / 2);
                                      })},
          {"sounds/chime.wav", as_wav(0.7F,
                                      [](float time) {
                                        return (tone(1319 * time) * dying_away(time, 0.08F) +
                                                tone(1976 * time) * dying_away(time - 0.09F, 0.12F)) /
                                               2;
                                      })},
          {"sounds/door.wav", as_wav(0.3F,
                                     [&](float time) {
                                       return (tone(90 * time) + 2 * noise(0.08F)) * dying_away(time, 0.05F);
                                     })},
          {"sounds/hit.wav", as_wav(0.2F,
                                    [&](float time) {
                                      return (tone((170 - 300 * time) * time) + noise(0.5F)) *
                                             dying_away(time, 0.035F);
                                    })},
          {"sounds/swing.wav", as_wav(0.25F,
                                      [&](float time) {
                                        return 1.5F * noise(0.1F + time) *
                                               dying_away(std::abs(time - 0.11F), 0.04F);
                                      })},
          {"sounds/shot.wav", as_wav(0.16F, [&](float time) {
             return (noise(0.8F) + tone(120 * time) / 2) * dying_away(time, 0.015F);
           })}};
}

}  // namespace skulk
