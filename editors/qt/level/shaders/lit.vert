// Qt's own VAR_COLOR is missing from the shadow pass.
VARYING vec3 tint;
VARYING vec2 spot;

void MAIN() {
  tint = COLOR.rgb;  // Already times the colour of the instance.
  spot = UV0;
    POSITION = INSTANCE_MODELVIEWPROJECTION_MATRIX * vec4(VERTEX, 1.0);
}
