// The radius of a point's blur, as a share of the picture's height.
float spread(vec2 at) {
  float near = CAMERA_PROPERTIES.x;
  float far = CAMERA_PROPERTIES.y;
  float depth = near * far / (far - texture(DEPTH_TEXTURE, at).r * (far - near));
  return 0.02 * strength * clamp(1.5 * abs(1.0 - sharpAt / depth) - 0.25, 0.0, 1.0);
}

void MAIN() {
  const int taps = 20;
  float radius = spread(INPUT_UV);
  vec4 sum = texture(INPUT, INPUT_UV);
  float weights = 1.0;
  for (int tap = 1; tap <= taps && radius > 0.0; ++tap) {
    // A sunflower's spiral covers a disc evenly.
    float reach = radius * sqrt(float(tap) / float(taps));
    vec2 at = INPUT_UV + reach * vec2(cos(2.4 * float(tap)) * INPUT_SIZE.y / INPUT_SIZE.x, sin(2.4 * float(tap)));
    // What is sharp does not bleed into what is not.
    float weight = step(0.5 * reach, spread(at));
    sum += weight * texture(INPUT, at);
    weights += weight;
  }
  FRAGCOLOR = sum / weights;
}
