VARYING vec3 tint;
VARYING vec2 spot;

// Not in SHARED_VARS, which Qt 6.4 leaves out of the depth pass.
vec3 albedo;
vec3 facing;       // The normal, after the normal map.
vec3 reflectance;  // Head on.
float roughness;
vec3 glow;

// How much of this pixel lies on the lines that are `spacing` metres apart. They fade out before they crowd.
float grid(vec2 position, float spacing) {
  vec2 cells = position / spacing;
  vec2 per_pixel = max(fwidth(cells), vec2(1e-6));
  vec2 lines = 1.0 - min(abs(fract(cells + 0.5) - 0.5) / per_pixel, 1.0);
  lines *= 1.0 - smoothstep(0.08, 0.3, per_pixel);
  return max(lines.x, lines.y);
}

// Whether this pixel is in the hole through which the camera sees the player. Its rim is dithered.
bool is_in_peephole(vec3 at) {
  vec3 axis = peephole.xyz - eye;
  float along = dot(at - eye, axis) / dot(axis, axis);
  float aside = length(at - eye - axis * along) / max(along, 0.001);
  float noise = fract(dot(floor(gl_FragCoord.xy), vec2(0.7549, 0.5698)));
  return along < 1.0 - 0.4 / length(axis) && at.y > peephole.y - 0.75 && aside < peephole.w * (0.7 + 0.3 * noise);
}

// The tangents come from how the texture's coordinates change across the screen, so a mesh needs none.
vec3 bent_by_map(vec3 normal, vec3 at) {
  vec3 across = cross(dFdy(at), normal);
  vec3 along = cross(normal, dFdx(at));
  float handedness = sign(dot(dFdx(at), across));
  vec3 right = (across * dFdx(spot.x) + along * dFdy(spot.x)) * handedness;
  // Green points to the picture's top, where V is least.
  vec3 top = -(across * dFdx(spot.y) + along * dFdy(spot.y)) * handedness;
  vec3 bend = texture(normal_map, spot).xyz * 2.0 - 1.0;
  if (dot(right, right) == 0.0 || dot(top, top) == 0.0) return normal;
  return normalize((normalize(right) * bend.x + normalize(top) * bend.y) * finish.z + normal * bend.z);
}

// Cool from above and warm from below, and uneven sideways, so that walls in shade still differ.
vec3 sky_light(vec3 way) {
  return mix(vec3(0.22, 0.20, 0.18), vec3(0.34, 0.38, 0.46), way.y * 0.5 + 0.5) * (1.0 + 0.3 * way.x)
        * mix(vec3(0.08, 0.10, 0.17), vec3(1.0), daylight);
}

// What a light gives back to the eye: Lambert's diffuse, and a GGX highlight.
vec3 lit_from(vec3 to_light, vec3 to_eye) {
  float towards = max(0.0, dot(facing, to_light));
  if (matte) return albedo * towards;
  vec3 halfway = normalize(to_light + to_eye);
  float width = roughness * roughness;
  float peak = pow(max(0.0, dot(facing, halfway)), 2.0) * (width * width - 1.0) + 1.0;
  float seen = max(0.001, dot(facing, to_eye));
  float shown = 0.5 / mix(2.0 * towards * seen, towards + seen, width);
  vec3 fresnel = mix(reflectance, vec3(1.0), pow(1.0 - clamp(dot(halfway, to_eye), 0.0, 1.0), 5.0));
  return (albedo + fresnel * shown * width * width / (peak * peak)) * towards * (1.0 - finish.w);
}

void MAIN() {
  vec3 lean = abs(VAR_WORLD_NORMAL);
  vec3 at = VAR_WORLD_POSITION;
  vec2 across = lean.y > 0.6 ? at.xz : lean.x > lean.z ? at.zy : at.xy;
  float lines = max(0.2 * grid(across, 1.0), 0.34 * grid(across, 10.0));
  vec4 texel = texture(picture, spot);
  if (texel.a < alpha.x || at.y > cut || (peephole.w > 0.0 && is_in_peephole(at))) {
    discard;
  }
  albedo = tint * pow(texel.rgb, vec3(2.2)) * (gridded ? 1.0 - lines : 1.0);
  facing = normalize(gl_FrontFacing ? VAR_WORLD_NORMAL : -VAR_WORLD_NORMAL);
  if (!matte) {
    if (finish.z != 0.0) facing = bent_by_map(facing, at);
    vec2 surface = finish.xy * texture(metal_map, spot).bg;
    roughness = max(surface.y, 0.07);
    glow = (finish.w > 0.0 ? albedo : emission * pow(texture(emission_map, spot).rgb, vec3(2.2))) * pow(opacity, 2.2);
    reflectance = mix(vec3(0.04), albedo, surface.x) * pow(opacity, 2.2);
    albedo *= 1.0 - surface.x;
  }
  // X-ray is premultiplied, so that many layers leave the picture opaque. Qt converts to sRGB before it blends.
  albedo *= pow(opacity, 2.2);
  // Just over 1 where it is opaque, since a pre-pass discards whatever rounding leaves below that.
  BASE_COLOR = vec4(1.0, 1.0, 1.0, mix(1.001, texel.a * alpha.y, alpha.z) * opacity);
  ROUGHNESS = 1.0;
  SPECULAR_AMOUNT = 0.0;
}

void AMBIENT_LIGHT() {
  if (matte) {
    DIFFUSE += albedo * sky_light(facing);
  } else {
    // A smooth surface mirrors a horizon, and a rough one only the sky's light.
    vec3 mirrored = reflect(-VIEW_VECTOR, facing);
    float horizon = smoothstep(-0.05 - roughness, 0.05 + roughness, mirrored.y);
    vec3 sky = sky_light(mirrored) * mix(mix(0.7, 1.4, roughness), 2.2, horizon);
    float grazing = pow(1.0 - clamp(dot(facing, VIEW_VECTOR), 0.0, 1.0), 5.0) * (1.0 - roughness);
    DIFFUSE += glow + (albedo * sky_light(facing) + sky * mix(reflectance, vec3(opacity), grazing)) * (1.0 - finish.w);
  }
}

void DIRECTIONAL_LIGHT() {
  DIFFUSE += LIGHT_COLOR * SHADOW_CONTRIB * 0.95 * daylight * daylight * lit_from(TO_LIGHT_DIR, VIEW_VECTOR);
}

void POINT_LIGHT() {
  // The attenuation is 1 / (1 + 0.001 s²), where s is the share of the lamp's radius.
  float left = max(0.0, 1.0 - 1000.0 * (1.0 / LIGHT_ATTENUATION - 1.0));
  DIFFUSE += LIGHT_COLOR * left * left * lit_from(TO_LIGHT_DIR, VIEW_VECTOR);
}
