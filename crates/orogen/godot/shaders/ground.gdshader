// Ground and rock. A copy of this file, with `res://addons/orogen/shaders/` before the name of its
// include, is a start for a game's own `ground_material`.
shader_type spatial;
render_mode diffuse_lambert;

#include "ground.gdshaderinc"

varying vec3 mesh_position;
varying vec3 mesh_normal;
varying vec3 mesh_tangent;
varying vec3 mesh_binormal;
varying vec4 mesh_rock;

void vertex() {
	mesh_position = VERTEX;
	mesh_normal = NORMAL;
	mesh_tangent = TANGENT;
	mesh_binormal = BINORMAL;
	mesh_rock = rock_color(COLOR);
}

void fragment() {
	vec3 normal = mapped_normal(mesh_position, mesh_normal, mesh_tangent, mesh_binormal);
	Pixel pixel = Pixel(normal, dFdx(mesh_position), dFdy(mesh_position));
	Shaded ground = shade_terrain(mesh_position, pixel, baked_color(mesh_position, pixel), mesh_rock);
	ALBEDO = orogen_to_output(ground.albedo);
	NORMAL = normalize(mat3(VIEW_MATRIX) * (mat3(MODEL_MATRIX) * ground.normal));
	ROUGHNESS = ground.roughness;
	SPECULAR = orogen_specular(ground.roughness);
}
