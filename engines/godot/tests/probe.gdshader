// Shades one point with the add-on's functions. Each pixel of a row holds one number, in 24 bits.
shader_type canvas_item;
render_mode blend_disabled, unshaded;

#include "res://addons/orogen/shaders/ground.gdshaderinc"

// In Forward+, a uniform takes the place of any variable of its name in the include above.
uniform bool probed_is_road = false;
uniform int probed_material;
uniform vec3 probed_position;
uniform vec3 probed_normal;
uniform vec3 probed_baked;
uniform vec4 probed_rock = vec4(0.0);
uniform float probed_footprint;
uniform vec2 probed_uv;
uniform vec3 probed_axes[2];

#include "probe.gdshaderinc"

void fragment() {
	vec3 across = normalize(cross(probed_normal, vec3(0.0, 0.0, 1.0)));
	vec3 along = cross(probed_normal, across);
	Pixel pixel = Pixel(probed_normal, probed_footprint * across, probed_footprint * along);
	Shaded shaded = shade_ground(probed_position, pixel, probed_baked);
	if (is_rock) {
		shaded = shade_terrain(probed_position, pixel, probed_baked, probed_rock);
	}
	if (probed_is_road) {
		Surface surface = surface_of(material_layouts[probed_material], material_means[probed_material]);
		Plane plane = Plane(probed_uv, probed_uv, probed_axes[0], probed_axes[1]);
		shaded = shade_mapped(surface, material_colors[probed_material], pixel, plane);
	}
	vec4 first = vec4(shaded.albedo, shaded.roughness);
	COLOR = report(int(FRAGCOORD.x), first, vec4(shaded.normal, 0.0), 0.0);
}
