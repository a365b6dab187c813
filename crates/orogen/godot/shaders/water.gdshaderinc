// Colours water from the attributes of its mesh, as "Water" in Orogen's docs/spec/runtime.md
// specifies.

#include "color.gdshaderinc"

// The mesh's origin in the terrain.
uniform vec3 origin;

const vec3 DEEPS = vec3(0.005, 0.034, 0.062);
const vec3 BED = vec3(0.42, 0.42, 0.38);
const vec3 FOAM = vec3(0.7, 0.78, 0.82);
const float WAVELENGTH[5] = {13.0, 4.7, 1.7, 0.6, 0.2};
const vec2 HEADING[5] = {
	vec2(0.6, 0.8), vec2(-0.28, 0.96), vec2(0.96, 0.28), vec2(-0.8, -0.6), vec2(0.28, -0.96)
};
const float RATE[5] = {0.08, 0.14, 0.22, 0.36, 0.6};
const float LACE[5] = {0.15, 0.35, 0.5, 0.55, 0.5};

struct Water { vec3 albedo; float opacity; vec3 normal; float roughness; float foam; };

float water_hash(ivec2 cell) {
	uint h = (uint(cell.x) * 0x1b873593u) ^ (uint(cell.y) * 0x5bd1e995u);
	h = (h ^ (h >> 15u)) * 0x2c1b3c6du;
	h = (h ^ (h >> 13u)) * 0x297a2d39u;
	return float(h >> 8u) / 8388608.0 - 1.0;
}

// The gradient of value noise in xy, and its value in z.
vec3 water_noise(vec2 at) {
	ivec2 cell = ivec2(floor(at));
	vec2 f = fract(at);
	vec2 eased = f * f * (3.0 - 2.0 * f);
	float a = water_hash(cell);
	float b = water_hash(cell + ivec2(1, 0));
	float c = water_hash(cell + ivec2(0, 1));
	float d = water_hash(cell + ivec2(1, 1));
	vec2 rises = vec2(b - a, c - a) + (a - b - c + d) * eased.yx;
	return vec3(6.0 * f * (1.0 - f) * rises, a + rises.x * eased.x + (c - a) * eased.y);
}

// The slope of the ripples in xy, and the pattern of foam in z.
vec3 ripples(vec2 at, float footprint, float time) {
	vec3 sum = vec3(0.0);
	for (int i = 0; i < 5; i++) {
		float shown = 1.0 - smoothstep(0.25, 0.75, footprint / WAVELENGTH[i]);
		if (shown == 0.0) {
			break;
		}
		vec2 along = HEADING[i];
		vec2 across = 0.6 * vec2(-along.y, along.x);
		vec2 turned = vec2(dot(at, along), dot(at, across));
		vec3 n = water_noise(turned / WAVELENGTH[i] - vec2(RATE[i] * time, 0.0));
		sum += shown * vec3(n.x * along + n.y * across, LACE[i] * n.z);
	}
	return sum;
}

// `position` is in the terrain. `flow` is the mesh's UV, and `depth` and `speed` are its UV2.
Water shade_water(
	vec3 position, vec3 normal, vec2 flow, float depth, float speed, float footprint, float time
) {
	// The flow carries two sets of ripples, which take turns.
	vec3 waves = vec3(0.0);
	for (int i = 0; i < 2; i++) {
		float phase = fract(time / 1.5 + 0.5 * float(i) + 0.25);
		vec2 carried = flow * speed * normal.y * (phase - 0.5) * 1.5;
		waves += (1.0 - abs(2.0 * phase - 1.0)) * ripples(position.xz - carried, footprint, time);
	}
	vec2 tilt = (0.02 + 0.025 * speed) * waves.xy;

	float surf = 0.5 * (1.0 - smoothstep(0.5, 4.0, footprint)) * (1.0 - smoothstep(0.0, 0.14, depth));
	float falls = 0.7 * smoothstep(0.04, 0.45, length(normal.xz)) * smoothstep(0.1, 0.8, speed);
	float rapids = 0.25 * smoothstep(0.6, 1.4, speed / sqrt(9.8 * max(depth, 0.5)));
	float cover = max(surf, max(falls, rapids));
	float foam = clamp(cover + 3.0 * cover * (1.0 - cover) * waves.z, 0.0, 1.0);

	// Red decides the opacity. The green and blue that get further come from a bed of a fixed colour.
	vec3 through = vec3(0.55, 0.63, 0.64) * exp(-max(depth, 0.0) * vec3(0.62, 0.24, 0.21));
	vec3 body = DEEPS * (1.0 - through) + BED * (through - through.r);
	float opacity = 1.0 - through.r * (1.0 - foam);
	return Water(
		mix(body, FOAM, foam) / opacity,
		opacity * smoothstep(0.0, 0.04, depth),
		normalize(normal - vec3(tilt.x, 0.0, tilt.y)),
		mix(0.06 + 0.14 * smoothstep(0.0, 4.0, footprint), 0.8, foam),
		foam);
}
