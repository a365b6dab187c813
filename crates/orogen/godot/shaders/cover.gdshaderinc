// Thins and colours cover, as "Drawing" in Orogen's docs/spec/runtime.md specifies.
// An instance's custom data are the ground's colour and its rank.

uniform float cover_range = 80.0;
uniform float cover_align = 1.0;
uniform float cover_ground_color = 0.0;

const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);
// As in `draw/cover_site.gd`.
const float LEAST_ALIGN = 0.01;

float cover_growth(float rank, float metres) {
	float reach = cover_range / (1.0 + 3.0 * rank);
	return clamp(4.0 * (1.0 - metres / reach), 0.0, 1.0);
}

vec3 cover_color(vec3 own, vec3 ground, float fade) {
	float luminance = dot(own, LUMINANCE);
	vec3 tinted = ground * sqrt(luminance / max(dot(ground, LUMINANCE), 1e-4));
	vec3 close = mix(tinted, own, clamp((luminance - 0.3) / 0.2, 0.0, 1.0));
	return mix(own, mix(close, ground, fade), cover_ground_color);
}

// Solves `up = normalize(mix(+Y, normal, align))` for the ground's unit normal.
vec3 cover_ground_normal(vec3 up) {
	float align = max(cover_align, LEAST_ALIGN);
	float upright = 1.0 - align;
	float across = upright * length(up.xz);
	float size = upright * up.y + sqrt(max(align * align - across * across, 0.0));
	return normalize(size * up - vec3(0.0, upright, 0.0));
}
