// Blends the materials of the ground, as "Ground" and "Rock" in Orogen's docs/spec/runtime.md
// specify. Points and normals are in the space of the tile's mesh.

#include "color.gdshaderinc"
#include "surface.gdshaderinc"

// The mesh's origin in the terrain, and the corner and the size of its maps, from that.
uniform vec3 origin;
uniform vec4 map_area;

uniform sampler2D color_map : filter_linear_mipmap_anisotropic, repeat_disable;
uniform sampler2D shade_map : filter_linear_mipmap_anisotropic, repeat_disable;
uniform sampler2D normal_map : filter_linear_mipmap_anisotropic, repeat_disable;
uniform sampler2DArray splat_maps : filter_linear_mipmap_anisotropic, repeat_disable;
uniform bool has_color_map = false;
uniform bool has_shade_map = false;
uniform bool has_normal_map = false;
uniform int splat_count = 0;

uniform vec3 material_colors[32];
uniform vec4 material_means[32];
uniform vec4 material_layouts[32];
// The origin less whole periods of each material's surface: x and z along u, and z along v.
uniform vec3 material_offsets[32];

uniform bool is_rock = false;
// The numbers of the materials of the rock's walls and of its floors.
uniform ivec2 rock_materials = ivec2(-1);

const float LEAST_WEIGHT = 0.02;
const float SHADE_OF_WHITE = 1.9921875;
// What is left of a tile whose maps are faulty.
const vec3 EARTH = vec3(0.32, 0.29, 0.22);

// The weights' sum, that of those with a surface, and their mix of plain colours.
struct Mixture { float total; float textured; vec3 plain; };

// The centres of a map's corner texels lie on the tile's corners.
vec2 map_uv(vec3 position, ivec2 size) {
	return (0.5 + vec2(size - 1) * (position.xz - map_area.xy) / map_area.zw) / vec2(size);
}

// The shares of four materials.
vec4 splat_weights(int map, vec3 position, Pixel pixel) {
	vec3 at = vec3(map_uv(position, textureSize(splat_maps, 0).xy), float(map));
	return textureGrad(splat_maps, at, pixel.dx.xz / map_area.zw, pixel.dy.xz / map_area.zw);
}

// The same with the materials of rock, which take the share `own`.
vec4 rock_weights(int map, vec3 position, Pixel pixel, float own) {
	ivec4 materials = 4 * map + ivec4(0, 1, 2, 3);
	vec4 walls = vec4(equal(materials, ivec4(rock_materials.x)));
	vec4 floors = vec4(equal(materials, ivec4(rock_materials.y)));
	vec4 rock = mix(walls, floors, smoothstep(0.6, 0.85, pixel.normal.y));
	return mix(splat_weights(map, position, pixel), rock, own);
}

vec3 baked_color(vec3 position, Pixel pixel) {
	if (has_color_map) {
		return orogen_to_linear(texture(color_map, map_uv(position, textureSize(color_map, 0))).rgb);
	}
	vec3 color = splat_count == 0 ? EARTH : vec3(0.0);
	for (int map = 0; map < splat_count; map++) {
		vec4 weights = splat_weights(map, position, pixel);
		for (int channel = 0; channel < 4; channel++) {
			color += weights[channel] * material_colors[4 * map + channel];
		}
	}
	if (has_shade_map) {
		color *= SHADE_OF_WHITE * texture(shade_map, map_uv(position, textureSize(shade_map, 0))).rgb;
	}
	return color;
}

// The full surface's normal, where a coarse level has a map of it.
vec3 mapped_normal(vec3 position, vec3 normal, vec3 tangent, vec3 binormal) {
	if (!has_normal_map) {
		return normalize(normal);
	}
	vec3 stored = texture(normal_map, map_uv(position, textureSize(normal_map, 0))).xyz;
	return normalize(mat3(tangent, binormal, normal) * (2.0 * stored - 1.0));
}

Plane plane_of(int axis, vec3 position, vec3 offset) {
	vec3 whole = origin + position;
	if (axis == 1) {
		return Plane(whole.xz, position.xz + offset.xz, vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0));
	}
	vec3 u = axis == 0 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0);
	float reduced = axis == 0 ? position.z + offset.y : position.x + offset.x;
	return Plane(vec2(dot(whole, u), -whole.y), vec2(reduced, -whole.y), u, vec3(0.0, -1.0, 0.0));
}

Detail projected_detail(int material, vec3 position, Pixel pixel) {
	Surface surface = surface_of(material_layouts[material], material_means[material]);
	if (surface.layer < 0.0) {
		return plain_detail();
	}
	vec3 facing = abs(pixel.normal);
	vec3 excess = max(facing / max(facing.x, max(facing.y, facing.z)) - 0.7, 0.0);
	vec3 shares = excess * excess / dot(excess, excess);
	float steepness = 1.0 - smoothstep(0.6, 0.85, facing.y);

	Detail sum = no_detail();
	for (int axis = 0; axis < 3; axis++) {
		if (shares[axis] > 0.0) {
			Plane plane = plane_of(axis, position, material_offsets[material]);
			add_detail(sum, shares[axis], surface_detail(surface, pixel, plane, steepness, material));
		}
	}
	return sum;
}

Mixture mixture_at(vec3 position, Pixel pixel, float own) {
	Mixture mixture = Mixture(0.0, 0.0, vec3(0.0));
	for (int map = 0; map < splat_count; map++) {
		vec4 weights = max(rock_weights(map, position, pixel, own) - LEAST_WEIGHT, 0.0);
		for (int channel = 0; channel < 4; channel++) {
			int material = 4 * map + channel;
			mixture.total += weights[channel];
			mixture.textured += material_layouts[material].z >= 0.0 ? weights[channel] : 0.0;
			mixture.plain += weights[channel] * material_colors[material];
		}
	}
	return mixture;
}

// The colour of rock's vertex, with its share of the look as alpha. The ground's has no share.
vec4 rock_color(vec4 vertex_color) {
	return is_rock ? vec4(orogen_to_linear(vertex_color.rgb), vertex_color.a) : vec4(0.0);
}

// Shades ground and rock alike. `rock` is from `rock_color`.
Shaded shade_terrain(vec3 position, Pixel pixel, vec3 ground_color, vec4 rock) {
	vec3 baked = mix(ground_color, rock.rgb, rock.a);
	Mixture mixture = mixture_at(position, pixel, rock.a);
	if (!has_surfaces || mixture.textured == 0.0) {
		return Shaded(min(baked, 1.0), pixel.normal, PLAIN_ROUGHNESS);
	}
	float nearness = 1.0 - smoothstep(1.0, 8.0, footprint_of(pixel));
	float power = 1.0 + 2.0 * nearness * mixture.textured / mixture.total;

	Detail blend = no_detail();
	float claims = 0.0;
	for (int map = 0; map < splat_count; map++) {
		vec4 weights = rock_weights(map, position, pixel, rock.a) - LEAST_WEIGHT;
		for (int channel = 0; channel < 4; channel++) {
			if (weights[channel] <= 0.0) {
				continue;
			}
			int material = 4 * map + channel;
			Detail detail = projected_detail(material, position, pixel);
			detail.color *= material_colors[material];
			float claim = pow(weights[channel], power) * exp2(14.0 * detail.height);
			add_detail(blend, claim, detail);
			claims += claim;
		}
	}
	vec3 factor = (blend.color / claims + DARKEST) / (mixture.plain / mixture.total + DARKEST);
	vec3 normal = tilted(pixel.normal, blend.tilt / claims);
	return Shaded(min(baked * factor, 1.0), normal, blend.roughness / claims);
}

Shaded shade_ground(vec3 position, Pixel pixel, vec3 baked) {
	return shade_terrain(position, pixel, baked, vec4(0.0));
}
