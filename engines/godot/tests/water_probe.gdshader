// As `probe.gdshader`, for water.
shader_type canvas_item;
render_mode blend_disabled, unshaded;

#include "res://addons/orogen/shaders/water.gdshaderinc"

uniform vec3 probed_position;
uniform vec3 probed_normal;
uniform vec2 probed_flow;
uniform float probed_depth;
uniform float probed_speed;
uniform float probed_footprint;
uniform float probed_time;

#include "probe.gdshaderinc"

void fragment() {
	Water water = shade_water(
		probed_position, probed_normal, probed_flow, probed_depth, probed_speed, probed_footprint, probed_time);
	vec4 first = vec4(water.albedo, water.roughness);
	COLOR = report(int(FRAGCOORD.x), first, vec4(water.normal, water.opacity), water.foam);
}
