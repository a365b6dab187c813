// As `probe.gdshader`, for water.
shader_type canvas_item;
render_mode blend_disabled, unshaded;

#include "res://addons/orogen/shaders/water.gdshaderinc"

uniform vec3 position;
uniform vec3 normal;
uniform vec2 flow;
uniform float depth;
uniform float speed;
uniform float footprint;
uniform float time;

#include "probe.gdshaderinc"

void fragment() {
	Water water = shade_water(position, normal, flow, depth, speed, footprint, time);
	vec4 first = vec4(water.albedo, water.roughness);
	COLOR = report(int(FRAGCOORD.x), first, vec4(water.normal, water.opacity), water.foam);
}
