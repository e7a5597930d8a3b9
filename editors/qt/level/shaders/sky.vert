VARYING vec3 aside;

void MAIN() {
  aside = rightward * VERTEX.x + upward * VERTEX.y;
  POSITION = vec4(VERTEX.xy, 1.0, 1.0);
}
