// The stages that water and the horizon share. The latter defines HORIZON.

#include "water.gdshaderinc"

// Godot's measure of a reflectance of 0.03.
const float WATER_SPECULAR = 0.43;

varying vec3 mesh_position;
varying vec3 mesh_normal;

void vertex() {
	mesh_position = VERTEX;
	mesh_normal = NORMAL;
}

void fragment() {
	float footprint = sqrt(length(dFdx(mesh_position)) * length(dFdy(mesh_position)));
	vec3 position = origin + mesh_position;
	Water water = shade_water(position, normalize(mesh_normal), UV, UV2.x, UV2.y, footprint, TIME);
#ifdef HORIZON
	// No ground lies under it.
	ALBEDO = orogen_to_output(mix(BED, water.albedo, water.opacity));
#else
	ALBEDO = orogen_to_output(water.albedo);
	ALPHA = water.opacity;
#endif
	NORMAL = normalize(mat3(VIEW_MATRIX) * (mat3(MODEL_MATRIX) * water.normal));
	ROUGHNESS = water.roughness;
	SPECULAR = WATER_SPECULAR;
}
