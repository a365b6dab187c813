// Shades one point with the add-on's functions. Each pixel of a row holds one number, in 24 bits.
shader_type canvas_item;
render_mode blend_disabled, unshaded;

#include "res://addons/orogen/shaders/ground.gdshaderinc"

uniform bool is_road = false;
uniform int material;
uniform vec3 position;
uniform vec3 normal;
uniform vec3 baked;
uniform float footprint;
uniform vec2 uv;
uniform vec3 axes[2];

#include "probe.gdshaderinc"

void fragment() {
	vec3 across = normalize(cross(normal, vec3(0.0, 0.0, 1.0)));
	Pixel pixel = Pixel(normal, footprint * across, footprint * cross(normal, across));
	Shaded shaded = shade_ground(position, pixel, baked);
	if (is_road) {
		Surface surface = surface_of(material_layouts[material], material_means[material]);
		Plane plane = Plane(uv, uv, axes[0], axes[1]);
		shaded = shade_mapped(surface, material_colors[material], pixel, plane);
	}
	COLOR = report(int(FRAGCOORD.x), vec4(shaded.albedo, shaded.roughness), vec4(shaded.normal, 0.0), 0.0);
}
