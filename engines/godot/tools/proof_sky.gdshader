// A flat background, and a light from the sky over one from the ground.
shader_type sky;

#include "res://addons/orogen/shaders/color.gdshaderinc"

uniform vec3 background;
uniform vec3 sky_light;
uniform vec3 ground_light;

void sky() {
	vec3 light = EYEDIR.y > 0.0 ? sky_light : ground_light;
	COLOR = orogen_to_output(AT_CUBEMAP_PASS ? light : background);
}
