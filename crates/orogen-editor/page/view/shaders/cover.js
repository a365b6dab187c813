// Thins and colours cover, as "Drawing" in docs/spec/runtime.md specifies.

/** The distances are from the camera to an instance's foot. */
export const COVER_GLSL = `
float coverGrowth(float range, float rank, float distance) {
  float reach = range / (1.0 + 3.0 * rank);
  return clamp(4.0 * (1.0 - distance / reach), 0.0, 1.0);
}

float coverFade(float range, float distance) { return min(distance / range, 1.0); }

vec3 coverColor(vec3 own, vec3 ground, float groundColor, float fade) {
  const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);
  float luminance = dot(own, LUMINANCE);
  vec3 tinted = ground * sqrt(luminance / max(dot(ground, LUMINANCE), 1e-4));
  vec3 near = mix(tinted, own, clamp((luminance - 0.3) / 0.2, 0.0, 1.0));
  return mix(own, mix(near, ground, fade), groundColor);
}

// Cover is in no shadow map. This stands for the light that its neighbours take from its foot.
float coverOpenness(float overGround, float fade) {
  return mix(mix(0.55, 1.05, smoothstep(0.0, 0.25, overGround)), 1.0, min(2.0 * fade, 1.0));
}

vec3 coverNormal(vec3 own, vec3 ground, float groundColor, float fade) {
  return normalize(mix(own, ground, groundColor * fade));
}`;
